//! Paintbucket and Flag Coloring, through their public interface.

mod flag_coloring;
mod forms;
mod pictures;
mod search;
mod text;
