//! The chain from QBF through avoider-enforcer games to Paintbucket, one module for each claim.

#![cfg(feature = "qbf-to-avoider-enforcer")]

mod opponents;
mod qbf_to_avoider_enforcer;
