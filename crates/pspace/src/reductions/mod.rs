//! What makes each built-in reduction a [`ListedReduction`](crate::ListedReduction).

mod to_atropos;
mod to_flag_coloring;
mod to_paintbucket;
