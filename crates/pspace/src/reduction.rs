//! What the catalog needs from a reduction, beyond its correspondence.

use reductions::{MoveOf, Reduction};

use crate::{Error, FormulaPart, ListedGame, Result};

/// How to reduce a position. Each field is the command line's option of that name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReduceOptions {
    /// To Atropos: the reach, by default 2.
    pub k: Option<String>,
    /// To Paintbucket: the K of G_K, by default the least for which the theorem holds.
    pub twins: Option<usize>,
    /// From a formula through avoider-enforcer: gives every set exactly 6 cells.
    pub six_uniform: bool,
}

impl ReduceOptions {
    /// Refuses an option that is given and is not among those `taken`.
    pub(crate) fn check(&self, taken: &[&str]) -> Result<()> {
        let check = |name, is_given: bool, message| {
            Error::unless(!is_given || taken.contains(&name), message)
        };
        check("k", self.k.is_some(), "--k is the reach in Atropos; the K of G_K is --twins")?;
        check("twins", self.twins.is_some(), "--twins applies only to a reduction to paintbucket")?;
        let message =
            "--six-uniform applies only to a reduction from qbf to avoider-enforcer or paintbucket";
        check("six_uniform", self.six_uniform, message)
    }
}

/// A reduction that can be listed in a [`Catalog`](crate::Catalog), and so has `reduce`,
/// `render --as` and `play --as`. Only `build` and `summary` are needed.
pub trait ListedReduction:
    Reduction<Source: ListedGame, Target: ListedGame> + Send + Sync + 'static
{
    /// The fields of [`ReduceOptions`] that `build` applies. The others are refused.
    const OPTIONS: &[&str] = &[];

    /// Reduces an instance.
    ///
    /// # Errors
    ///
    /// If an option has a bad value, or the result would be too large.
    fn build(source: &Self::Source, options: &ReduceOptions) -> Result<Self>;

    /// What was built, in a line or two.
    fn summary(&self) -> String;

    /// Says so if the options leave the winner open to doubt.
    fn warning(&self) -> Option<String> {
        None
    }

    /// The parts of the source with their gadgets, after the source moves `played`.
    fn parts(&self, played: &[MoveOf<Self::Source>]) -> Vec<FormulaPart> {
        _ = played;
        Vec::new()
    }
}
