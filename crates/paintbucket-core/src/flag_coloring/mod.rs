//! Flag Coloring, in any number of colours: either player gives a region a neighbour's colour.

mod notation;
pub(crate) mod palette;
mod pixels;
mod position;
mod rules;
mod smoothing;
mod text;

use std::borrow::Cow;

use bitvec::vec::BitVec;
use solver_engine::{TooLarge, text::ParseError};

use crate::{
    Board, Colour, Error, Graph, Grid, Paintbucket, Vertex,
    adjacency::{Adjacency, Groups, Topology},
    notation::PLAYERS,
};
use palette::Palette;
pub use position::FlagPosition;
pub use rules::Fill;
pub(crate) use rules::Regions;

/// A game of Flag Coloring. A *region* is a connected area of one colour. A move gives a region the
/// colour of one that it touches, and whoever cannot move loses.
/// [`Player::First`](solver_engine::Player::First) starts.
///
/// # Examples
///
/// ```
/// use paintbucket_core::{FlagColoring, Grid};
/// use solver_engine::{Game, Solver};
///
/// let game: FlagColoring = "BRB\nGGB".parse()?;
/// assert_eq!(Solver::new(&game).grundy(&game.start())?, 3);
///
/// let game = FlagColoring::new(Grid::checkerboard(3, 4)?);
/// assert_eq!(Solver::new(&game).grundy(&game.start())?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlagColoring {
    /// The pixels, or the vertices and edges. It is all white, and need not be connected.
    pub(crate) shape: Board,
    /// The names of the colours at the start, sorted.
    pub(crate) palette: Vec<String>,
    /// The regions at the start. They never split, so play treats each as one vertex.
    pub(crate) groups: Groups,
    pub(crate) adjacency: Adjacency,
    /// The connected parts of `adjacency`.
    pub(crate) parts: Groups,
    start: FlagPosition,
}

impl FlagColoring {
    /// The game on a black and white [`Grid`] or [`Graph`].
    pub fn new(board: impl Into<Board>) -> Self {
        let board = board.into();
        let names = if matches!(board, Board::Grid(_)) { ["B", "W"] } else { PLAYERS };
        let black = board.black().clone();
        Self::assemble(board, &names, |vertex| usize::from(!black[vertex]))
    }

    /// The game on a grid whose pixels are `letter(row, column)`, asked for in reading order. Each
    /// letter from A to Z is a colour, in either case.
    ///
    /// # Errors
    ///
    /// If the grid would be empty or past a limit, or a pixel is no letter.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut letter: impl FnMut(usize, usize) -> char,
    ) -> Result<Self, Error> {
        let pixel = |pixel| match letter(pixel / columns, pixel % columns) {
            letter if letter.is_ascii_alphabetic() => Ok(letter.to_ascii_uppercase() as u8),
            other => Err(Error::BadColour(other.into())),
        };
        let pixels: Result<Vec<_>, _> = (0..Grid::check_size(rows, columns)?).map(pixel).collect();
        Self::from_letters(columns, &pixels?)
    }

    /// The game on a graph, which need not be connected. Each vertex is a name and a colour, and each
    /// edge is two indices into `vertices`. A colour is a common English name of one, a letter, or a
    /// word that ends in a number.
    ///
    /// # Errors
    ///
    /// If the graph is empty or past a limit, or has a loop, an edge to no vertex, a bad or repeated
    /// name, or a bad colour.
    ///
    /// # Examples
    ///
    /// ```
    /// use paintbucket_core::FlagColoring;
    ///
    /// let game = FlagColoring::from_edges([("a", "red"), ("b", "green")], [[0, 1]])?;
    /// assert_eq!(game.to_string(), "red: a\ngreen: b\na b\n");
    /// # Ok::<(), paintbucket_core::Error>(())
    /// ```
    pub fn from_edges(
        vertices: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        edges: impl IntoIterator<Item = [usize; 2]>,
    ) -> Result<Self, Error> {
        let (mut builder, mut palette, mut colours) =
            (Graph::builder(), Palette::default(), Vec::new());
        for (name, colour) in vertices {
            builder.add_vertex(name.as_ref(), Colour::White)?;
            colours.push(palette.index_of(colour.as_ref())?);
        }
        let vertex = |end| u32::try_from(end).map(Vertex).map_err(|_| Error::UnknownVertex(end));
        for [a, b] in edges {
            builder.add_edge(vertex(a)?, vertex(b)?)?;
        }
        Ok(Self::assemble(builder.build_parts()?.into(), &palette.names, |vertex| colours[vertex]))
    }

    /// Reads one line of graph6 or sparse6 as [`Graph::from_graph6`] does, but the graph may be
    /// disconnected. In each part the side of the first vertex is black.
    ///
    /// # Errors
    ///
    /// If the line is in neither format, or its graph is too large or not bipartite.
    pub fn from_graph6(line: &str) -> Result<Self, ParseError> {
        Graph::parts_from_graph6(line).map(Self::new)
    }

    /// The game on a grid of capital letters, or of digits, in reading order.
    fn from_letters(columns: usize, pixels: &[u8]) -> Result<Self, Error> {
        let shape = Grid { columns, black: BitVec::repeat(false, pixels.len()) };
        let names = Vec::from_iter((0..=b'Z').map(|letter| char::from(letter).to_string()));
        let groups = shape.groups(|pixel| pixels[pixel]);
        TooLarge::check("groups", groups.leaders.len(), Grid::MAX_GROUPS)?;
        Ok(Self::from_groups(shape.into(), groups, &names, |pixel| pixels[pixel].into()))
    }

    /// `colour` gives each vertex of `shape` an index into `names`, which are distinct.
    fn assemble(shape: Board, names: &[impl AsRef<str>], colour: impl Fn(usize) -> usize) -> Self {
        let groups = shape.groups(&colour);
        Self::from_groups(shape, groups, names, colour)
    }

    /// The same, where the regions are known.
    fn from_groups(
        mut shape: Board,
        groups: Groups,
        names: &[impl AsRef<str>],
        colour: impl Fn(usize) -> usize,
    ) -> Self {
        let adjacency = shape.quotient(&groups);
        let (Board::Grid(Grid { black, .. }) | Board::Graph(Graph { black, .. })) = &mut shape;
        black.fill(false);

        let colours = groups.leaders.iter().map(|&leader| colour(leader as usize));
        let mut is_used = vec![false; names.len()];
        colours.clone().for_each(|colour| is_used[colour] = true);
        let mut used = Vec::from_iter((0..names.len()).filter(|&colour| is_used[colour]));
        // A grid of nothing but 1 and 0 is black and white, as in Paintbucket.
        let is_binary = matches!(shape, Board::Grid(_))
            && used.iter().all(|&colour| matches!(names[colour].as_ref(), "0" | "1"));
        let name = |colour: usize| match names[colour].as_ref() {
            "1" if is_binary => "B",
            "0" if is_binary => "W",
            name => name,
        };
        used.sort_unstable_by_key(|&colour| name(colour));
        let mut places = vec![0; names.len()];
        (0..).zip(&used).for_each(|(place, &colour)| places[colour] = place);

        let start = FlagPosition::new(used.len(), colours.map(|colour| places[colour]));
        let palette = used.iter().map(|&colour| name(colour).to_owned()).collect();
        Self { shape, palette, parts: adjacency.groups(|_| ()), groups, adjacency, start }
    }

    /// The game that starts at `position`, with its player to move as the first.
    ///
    /// # Errors
    ///
    /// Never for Flag Coloring. It returns a `Result` as the same method of the other games does.
    pub fn starting_at(&self, position: &FlagPosition) -> Result<Self, Error> {
        let colour = |vertex| self.colour_index(position, vertex);
        Ok(Self::assemble(self.shape.clone(), &self.palette, colour))
    }

    /// The colours at the start, sorted: capital letters or digits on a grid, and lower-case names on
    /// a graph.
    pub fn colours(&self) -> &[String] {
        &self.palette
    }

    /// The vertices in the order they were added, or the pixels in reading order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone + use<> {
        (0..self.groups.of.len() as u32).map(Vertex)
    }

    /// The vertex with this index.
    pub fn vertex(&self, index: usize) -> Option<Vertex> {
        (index < self.groups.of.len()).then_some(Vertex(index as u32))
    }

    /// A vertex's name, or a pixel's `row,column`. Empty for a vertex that this board does not have.
    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        self.shape.name(vertex)
    }

    /// The vertex with this name. A pixel may also be written `row column` or `(row, column)`.
    pub fn vertex_named(&self, name: &str) -> Option<Vertex> {
        self.shape.vertex_named(name)
    }

    /// The colour of a vertex in a position.
    pub fn colour(&self, position: &FlagPosition, vertex: Vertex) -> Option<&str> {
        let vertex = self.vertex(vertex.index())?;
        Some(&self.palette[self.colour_index(position, vertex.index())])
    }

    /// The same for a vertex of the board, as an index into the palette.
    pub(crate) fn colour_index(&self, position: &FlagPosition, vertex: usize) -> usize {
        position.colour(self.groups.of[vertex] as usize) as usize
    }

    /// Whether the colours are Paintbucket's.
    pub(crate) fn is_black_and_white(&self) -> bool {
        let names = if matches!(self.shape, Board::Grid(_)) { ["B", "W"] } else { PLAYERS };
        self.palette.iter().all(|name| names.contains(&name.as_str()))
    }

    /// Whether the board is connected and has at most two colours. Each region then has one move.
    pub(crate) fn is_bipartite(&self) -> bool {
        self.palette.len() <= 2 && self.parts.leaders.len() == 1
    }
}

impl From<Paintbucket> for FlagColoring {
    /// The game on the same board.
    fn from(game: Paintbucket) -> Self {
        Self::new(game.board().clone())
    }
}
