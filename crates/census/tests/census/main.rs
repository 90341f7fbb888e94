//! The census crate, from outside.

mod journal;
mod poor_hash;
mod record;
mod split;
mod stream;
mod support;
