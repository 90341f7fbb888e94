//! Why a reduction or a check gave no result.

/// Why a reduction could not be built, or a lemma could not be checked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The target would be past a limit. Nothing was built.
    #[error("the reduced instance would have {size} {what}, past the limit of {limit}")]
    TooLarge {
        /// What was counted, in the plural.
        what: &'static str,
        /// How many there would be.
        size: u128,
        /// The most that is allowed.
        limit: u64,
    },
    /// A search failed, most often because its budget ran out.
    #[error(transparent)]
    Search(#[from] solver_engine::Error),
    /// An avoider-enforcer game could not be built.
    #[cfg(feature = "qbf-to-avoider-enforcer")]
    #[error(transparent)]
    AvoiderEnforcer(#[from] avoider_enforcer::Error),
}

/// Refuses a target with more than `limit` of `what`.
#[cfg(feature = "qbf-to-avoider-enforcer")]
pub(crate) fn at_most(limit: usize, what: &'static str, size: u128) -> Result<(), Error> {
    let limit = limit as u64;
    if size > limit.into() { Err(Error::TooLarge { what, size, limit }) } else { Ok(()) }
}
