//! Paintbucket and Flag Coloring, through their public interface.

mod edge_cases;
mod flag_coloring;
mod flag_files;
mod flag_pictures;
mod forms;
mod perft;
mod pictures;
mod search;
mod text;
mod values;
