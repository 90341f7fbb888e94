//! Why a reduction or a check gave no result.

/// Why a reduction could not be built, or a lemma could not be checked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The target would be past a limit. Nothing was built.
    #[error("the reduced instance would have {0}")]
    TooLarge(#[from] solver_engine::TooLarge),
    /// A search failed, most often because its budget ran out.
    #[error(transparent)]
    Engine(#[from] solver_engine::Error),
    /// An avoider-enforcer game could not be built.
    #[cfg(any(feature = "qbf-to-avoider-enforcer", feature = "avoider-enforcer-to-paintbucket"))]
    #[error(transparent)]
    AvoiderEnforcer(#[from] avoider_enforcer::Error),
    /// A Paintbucket or Flag Coloring graph could not be built.
    #[cfg(any(feature = "avoider-enforcer-to-paintbucket", feature = "qbf-to-flag-coloring"))]
    #[error(transparent)]
    Paintbucket(#[from] paintbucket_core::Error),
    /// This set of an even game, counted from 1, is empty or has a member that is no token.
    #[cfg(feature = "qbf-to-flag-coloring")]
    #[error("set {0} is empty, or has a member that is no token")]
    BadSet(usize),
    /// An Atropos board could not be built.
    #[cfg(feature = "qbf-to-atropos")]
    #[error(transparent)]
    Atropos(#[from] atropos::Error),
    /// The reduction to Atropos-k was asked for k = ∞.
    #[cfg(feature = "qbf-to-atropos")]
    #[error("the theorems cover every finite reach k, but not k = {0}")]
    ReachNotCovered(atropos::Reach),
    /// A reduction found that what it built is not what it meant to. This is a bug in this crate.
    #[error("the reduced instance failed its own check, which is a bug: {0}")]
    SelfCheck(String),
}
