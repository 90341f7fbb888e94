#![doc = include_str!("../README.md")]

mod calculator;
mod dyadic;
mod error;
mod name;
mod partisan;
mod search;
mod stops;
mod store;
mod value;
mod worker;

pub use calculator::Calculator;
pub use dyadic::Dyadic;
pub use error::Error;
pub use partisan::{Analysis, Partisan};
pub use solver_engine::{Budget, Key, MoveList, Player};
pub use value::Value;

type Result<T, E = Error> = std::result::Result<T, E>;
