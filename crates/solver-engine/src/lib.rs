#![doc = include_str!("../README.md")]

mod bounds;
mod budget;
mod certificate;
mod check;
mod error;
mod game;
mod guide;
mod impartial;
mod key;
mod moves;
mod notation;
mod oracle;
#[cfg(feature = "picture")]
pub mod picture;
mod search;
mod shared_vec;
mod solver;
mod strategy;
mod table;
pub mod text;

pub use budget::{Budget, Cancel, Meter, Stats};
pub use certificate::{Certificate, Rejection, verify};
pub use check::{Fault, GuideFault, check_guide};
pub use error::Error;
pub use game::{Game, Outcome, Player, Status};
pub use guide::{Effort, Guide, Guided, Plain};
pub use impartial::{Impartial, ImpartialGuide};
pub use key::{Key, KeySpace};
pub use moves::MoveList;
pub use notation::Notation;
pub use oracle::Oracle;
pub use search::{Algorithm, Interrupt, Previews, Search};
pub use shared_vec::SharedVec;
pub use solver::{Solution, Solver};
pub use strategy::{Playout, Strategy, play_out};
pub use table::Table;
