#![doc = include_str!("../README.md")]

mod bounds;
mod budget;
mod call;
pub mod certificate;
mod check;
mod choice;
mod guide;
mod impartial;
mod key_space;
mod measures;
mod misere;
pub mod network;
mod nim_sum;
mod parallel;
mod restricted;
mod search;
mod solver;
mod transposition_table;

pub use budget::{Budget, BudgetTracker, Cancel, Progress, Stats};
pub use check::{Fault, GuideFault, check_guide};
pub use choice::Choice;
pub use game_core::{
    Certificate, Error, Fingerprint, Game, Key, Misere, MoveList, Notation, Oracle, Outcome,
    Player, Playout, Rejection, SharedVec, Status, Strategy, TooLarge, perft, play_out, text,
    verify, verify_stream,
};
#[cfg(feature = "picture")]
pub use game_draw as picture;
pub use guide::{Effort, Guide, Guided, Plain};
pub use impartial::{Impartial, ImpartialGuide};
pub use key_space::KeySpace;
pub use measures::{ScoreSolution, ShortestSolution};
pub use misere::MisereGuide;
pub use parallel::{Carrier, Peer};
#[cfg(feature = "share")]
pub use parallel::{Server, ShareError};
pub use search::{Algorithm, Interrupt, Previews, Search};
pub use solver::{Solution, Solver};
pub use transposition_table::Table;
#[doc(hidden)]
pub use transposition_table::heap_bytes;
