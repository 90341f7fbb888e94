//! The text formats.

mod hgr;
mod sets;
