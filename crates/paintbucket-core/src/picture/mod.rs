//! Pictures of grids and graphs.

mod graph;
mod grid;
mod layout;

use bitvec::vec::BitVec;
use solver_engine::{
    Error,
    picture::{Draw, Picture, palette},
};

use crate::{
    Board, Fill, FlagColoring, FlagPosition, Paintbucket, Position, Vertex,
    adjacency::Groups,
    flag_coloring::palette::{KNOWN, rgb},
};

/// How a colour is drawn.
#[derive(Clone, Copy)]
struct Look<'a> {
    fill: &'static str,
    /// The colour of text on it.
    ink: &'static str,
    /// Its name, for readers who cannot tell the colours apart. Black and white need none.
    tag: Option<&'a str>,
}

const BLACK: Look<'_> = Look { fill: palette::INK, ink: palette::PAPER, tag: None };
const WHITE: Look<'_> = Look { fill: palette::PAPER, ink: palette::INK, tag: None };

/// A position of either game, ready to be drawn.
struct Scene<'a> {
    /// Its own colours are not used.
    shape: &'a Board,
    looks: Vec<Look<'a>>,
    /// The groups at the start, and for each an index into `looks`.
    groups: &'a Groups,
    colours: Vec<usize>,
    /// For each vertex, whether it lies in the group of a marked move.
    marks: BitVec,
}

/// [`Scene::marks`], where the groups of the `start` have joined up as they are `now`.
fn marks(start: &Groups, now: &Groups, marked: impl Iterator<Item = Vertex>) -> BitVec {
    let mut is_marked: BitVec = BitVec::repeat(false, now.leaders.len());
    for &group in marked.filter_map(|vertex| start.of.get(vertex.index())) {
        is_marked.set(now.of[group as usize] as usize, true);
    }
    start.of.iter().map(|&group| is_marked[now.of[group as usize] as usize]).collect()
}

impl Scene<'_> {
    fn colour(&self, vertex: usize) -> usize {
        self.colours[self.groups.of[vertex] as usize]
    }

    fn look(&self, vertex: usize) -> Look<'_> {
        self.looks[self.colour(vertex)]
    }

    fn draw(&self) -> Result<Picture, Error> {
        let mut picture = match self.shape {
            Board::Grid(grid) => grid::draw(grid, self)?,
            Board::Graph(graph) => graph::draw(graph, self)?,
        };
        for &Look { fill, ink, tag } in &self.looks {
            let plain = if fill == BLACK.fill { "B" } else { "W" };
            picture.add_swatch(tag.unwrap_or(plain), fill, ink);
        }
        Ok(picture)
    }

    fn to_dot(&self) -> Result<String, Error> {
        Picture::check_shapes(self.marks.len())?;
        let graph = self.shape.to_graph();
        let mut dot = String::from("graph paintbucket {\n  node [shape=circle, style=filled];\n");
        for vertex in graph.vertices() {
            let (index, name) = (vertex.index(), self.shape.name(vertex));
            let Look { fill, ink, tag } = self.look(index);
            // Graphviz reads both backslash escapes and HTML entities inside quotes.
            let mut label = name.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            label.extend(tag.into_iter().flat_map(|tag| ["\\n", tag]));
            let mark = format!(", color=\"{}\", penwidth=5", palette::MARK);
            let mark = if self.marks[index] { &mark } else { "" };
            dot += &format!(
                "  n{index} [label=\"{label}\", fillcolor=\"{fill}\", fontcolor=\"{ink}\"{mark}];\n"
            );
        }
        dot.extend(graph.edges().map(|(a, b)| format!("  n{} -- n{};\n", a.index(), b.index())));
        Ok(dot + "}\n")
    }
}

impl Paintbucket {
    fn scene(&self, position: &Position, marked: &[Vertex]) -> Scene<'_> {
        Scene {
            shape: self.board(),
            looks: vec![BLACK, WHITE],
            groups: &self.groups,
            colours: position.black.iter().map(|black| usize::from(!*black)).collect(),
            marks: marks(&self.groups, &self.groups_in(position), marked.iter().copied()),
        }
    }

    /// A position in Graphviz's DOT language, with the groups of some moves marked.
    ///
    /// # Errors
    ///
    /// If the board has too many vertices to draw.
    pub fn to_dot(&self, position: &Position, marked: &[Vertex]) -> Result<String, Error> {
        self.scene(position, marked).to_dot()
    }
}

impl Draw for Paintbucket {
    fn draw(&self, position: &Position, marked: &[Vertex]) -> Result<Picture, Error> {
        self.scene(position, marked).draw()
    }
}

impl FlagColoring {
    /// A colour is drawn as its name or letter says. The others take turns with what is left.
    fn looks(&self) -> Vec<Look<'_>> {
        if self.is_black_and_white() {
            let look = |name: &String| if name.starts_with(['B', 'b']) { BLACK } else { WHITE };
            return self.palette.iter().map(look).collect();
        }
        let known = |name: &str| {
            let mut known = KNOWN.iter();
            known.find(|(letter, word, _)| letter.eq_ignore_ascii_case(name) || *word == name)
        };
        let mut free = KNOWN.map(|(_, _, fill)| fill).to_vec();
        for (_, _, taken) in self.palette.iter().filter_map(|name| known(name)) {
            free.retain(|fill| fill != taken);
        }
        let mut free = free.into_iter().cycle();
        let look = |name: &'_ str| {
            let fill = known(name).map(|known| known.2).or_else(|| free.next());
            let fill = fill.unwrap_or(palette::LIGHT);
            let [red, green, blue] = rgb(fill).map(u32::from);
            let is_light = 3 * red + 6 * green + blue > 1400;
            (fill, if is_light { palette::INK } else { palette::PAPER })
        };
        let names = self.palette.iter().map(String::as_str);
        let looks = names.clone().map(look).zip(names);
        looks.map(|((fill, ink), name)| Look { fill, ink, tag: Some(name) }).collect()
    }

    fn scene(&self, position: &FlagPosition, marked: &[Fill]) -> Scene<'_> {
        let groups = &self.groups;
        Scene {
            shape: &self.shape,
            looks: self.looks(),
            groups,
            colours: (0..groups.leaders.len()).map(|at| position.colour(at) as usize).collect(),
            marks: marks(groups, &self.groups_in(position), marked.iter().map(|mv| mv.vertex)),
        }
    }

    /// A position in Graphviz's DOT language, with the regions of some moves marked.
    ///
    /// # Errors
    ///
    /// If the board has too many vertices to draw.
    pub fn to_dot(&self, position: &FlagPosition, marked: &[Fill]) -> Result<String, Error> {
        self.scene(position, marked).to_dot()
    }
}

impl Draw for FlagColoring {
    fn draw(&self, position: &FlagPosition, marked: &[Fill]) -> Result<Picture, Error> {
        self.scene(position, marked).draw()
    }
}
