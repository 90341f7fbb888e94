#![doc = include_str!("../README.md")]

mod canvas;
mod draw;
pub mod palette;
mod style;

pub use canvas::{Picture, Point};
pub use draw::Draw;
pub use style::{Font, Paint};
