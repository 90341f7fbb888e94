//! Why a board was refused.

use solver_engine::{TooLarge, text::quote};

/// Why a board could not be made, or a move not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no pixel or vertex.
    #[error("the board is empty")]
    Empty,
    /// The board is past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The name could not be written to a file and read back.
    #[error("{} is no name: a name is one word without `,`, `;`, `#` or `:`", quote(.0))]
    BadName(String),
    /// Two vertices have this name.
    #[error("vertex {} is coloured twice", quote(.0))]
    DuplicateName(String),
    /// The board has no vertex with this index.
    #[error("the board has no vertex number {0}")]
    UnknownVertex(usize),
    /// An edge joins this vertex to itself.
    #[error("vertex {} is joined to itself", quote(.0))]
    Loop(String),
    /// No path joins these two vertices.
    #[error(
        "the graph is disconnected: no path joins {} to {}, so play could go on for ever",
        quote(.0), quote(.1)
    )]
    Disconnected(String, String),
    /// A picture has more than two colours.
    #[error(
        "pixel {row},{column} has a third colour; a picture must have exactly two, with no smoothing"
    )]
    #[non_exhaustive]
    ThirdColour {
        /// From 0 at the top.
        row: usize,
        /// From 0 at the left.
        column: usize,
    },
    /// Neither colour of a picture is the darker.
    #[error(
        "the picture's two colours are equally dark on white, so neither can be taken as black"
    )]
    EquallyDark,
    /// This is no colour of Flag Coloring.
    #[error(
        "{} is no colour: use a common name such as `red`, one letter from A to Z, or on a graph a \
         numbered word such as `colour7`",
        quote(.0)
    )]
    BadColour(String),
    /// A picture leaves in doubt which regions a flag has, or which of them touch.
    #[error(
        "pixel {row},{column} {cause}; use a larger picture in flat, opaque colours, one saved \
         without smoothing, or a grid of letters"
    )]
    #[non_exhaustive]
    UnclearPicture {
        /// From 0 at the top.
        row: usize,
        /// From 0 at the left.
        column: usize,
        /// What is wrong with that pixel, as the rest of a sentence.
        cause: &'static str,
    },
}
