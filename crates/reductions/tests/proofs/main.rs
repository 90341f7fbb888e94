//! The chain from QBF through avoider-enforcer games to Paintbucket.

#![cfg(any(feature = "qbf-to-avoider-enforcer", feature = "avoider-enforcer-to-paintbucket"))]

mod opponents;
#[cfg(feature = "avoider-enforcer-to-paintbucket")]
mod paintbucket;
#[cfg(feature = "qbf-to-avoider-enforcer")]
mod qbf_to_avoider_enforcer;
#[cfg(all(feature = "qbf-to-avoider-enforcer", feature = "avoider-enforcer-to-paintbucket"))]
mod qbf_to_paintbucket;
