#![doc = include_str!("../README.md")]

pub mod certificate;
mod error;
mod game;
mod key;
mod lists;
mod misere;
mod moves;
mod notation;
mod oracle;
mod perft;
mod shared_vec;
mod strategy;
pub mod text;

pub use certificate::{Certificate, Rejection, verify, verify_stream};
pub use error::{Error, TooLarge};
pub use game::{Game, Outcome, Player, Status};
pub use key::{Fingerprint, Key};
pub use lists::Lists;
pub use misere::Misere;
pub use moves::MoveList;
pub use notation::Notation;
pub use oracle::Oracle;
pub use perft::perft;
pub use shared_vec::SharedVec;
pub use strategy::{Playout, Strategy, play_out};
