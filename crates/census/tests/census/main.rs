//! The census crate, from outside.

mod journal;
mod split;
mod stream;
mod support;
