#![doc = include_str!("../README.md")]

mod catalog;
#[cfg(feature = "files")]
mod census;
mod error;
mod family;
#[cfg(feature = "files")]
pub mod files;
mod format;
mod game;
mod games;
mod generator;
#[cfg(feature = "files")]
mod memory;
mod misere;
mod opponent;
mod part;
mod picture;
mod position;
mod reduced;
mod reduction;
mod reductions;
mod search;
mod session;
mod solution;
mod standard;
mod sum;
mod valuation;
mod work;

pub use ::census::{Row, Shard, Summary};
pub use game_values::{Calculator, Dyadic, Value};
pub use solver_engine::{Budget, Cancel, picture::Picture};

#[cfg(feature = "files")]
pub use crate::census::{Census, CensusOptions, Outcomes, record};
pub use crate::{
    catalog::Catalog,
    error::{Error, Result, Unsolved},
    family::{Family, Member, Members, Size},
    format::{Format, ReadOptions, Source},
    game::{Analyse, ListedGame},
    generator::{Arguments, Generator, Parameter, ParameterKind},
    opponent::Outlook,
    part::FormulaPart,
    picture::PictureFormat,
    position::Position,
    reduced::{Reduced, Reducer},
    reduction::{ListedReduction, ReduceOptions},
    search::{Search, Searcher},
    session::{Session, SpotMove, Step},
    solution::{CertificateSize, JournalTotals, MoveWinner, Solution, SolveOptions, Verification},
    standard::read,
    sum::Sum,
    valuation::{Part, SumMove, Valuation},
    work::Work,
};
