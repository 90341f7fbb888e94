//! The statements of *Paintbucket on graphs is PSPACE-complete*, each in the file of its name.
//!
//! Those of section 3 are about bipartite graphs, so neighbours of one colour are merged first. Those
//! of section 4 are checked for whatever K the graph was built with, so they also show where the
//! bound K ≥ |C| + 2 is needed.

mod isomorphism;
mod lemma_3_1;
mod lemma_3_2;
mod lemma_3_3;
mod lemma_4_4;
mod lemmas_4_2_and_4_3;
mod proposition_4_5;
mod remark_2_2;
mod remark_2_3;
mod solvers;
mod theorem_4_1;

pub use lemma_3_1::lemma_3_1;
pub use lemma_3_2::lemma_3_2;
pub use lemma_3_3::lemma_3_3;
pub use lemma_4_4::lemma_4_4;
pub use lemmas_4_2_and_4_3::{lemma_4_2, lemma_4_3};
pub use proposition_4_5::proposition_4_5;
pub use remark_2_2::remark_2_2;
pub use remark_2_3::remark_2_3;
pub use theorem_4_1::theorem_4_1;
