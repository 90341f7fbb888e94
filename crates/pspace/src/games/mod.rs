//! What makes each built-in game a [`ListedGame`](crate::ListedGame).

mod atropos;
mod avoider_enforcer;
mod boards;
mod flag_coloring;
mod paintbucket;
mod qbf;
