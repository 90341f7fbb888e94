#![doc = include_str!("../README.md")]

mod canvas;
mod draw;
pub mod palette;
mod spot;
mod style;

pub use canvas::{Picture, Point};
pub use draw::Draw;
pub use spot::{Spot, Swatch};
pub use style::{Font, Paint};
