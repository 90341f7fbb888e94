//! The nodes that are empty at the start. Play touches no others, so a state holds only these.

use std::{array, ops::Range};

use solver_engine::SharedVec;

use crate::{Board, Colour, Node};

/// The index of a node in [`Board::empty_nodes`].
pub(crate) type Site = u32;

/// The state of a site, without what can no longer affect play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell(u8);

impl Cell {
    /// Below this, a cell is empty and holds a bit for each colour that would make a rainbow.
    const PAINTED: u8 = 8;
    /// Coloured, in a colour that can no longer matter.
    pub(crate) const FORGOTTEN: Self = Self(Self::PAINTED + 3);

    const fn painted(colour: Colour) -> Self {
        Self(Self::PAINTED + colour as u8)
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 < Self::PAINTED
    }

    /// The colour, unless the node is empty or its colour forgotten.
    #[inline]
    pub(crate) fn colour(self) -> Option<Colour> {
        Colour::ALL.get(usize::from(self.0.wrapping_sub(Self::PAINTED))).copied()
    }

    /// Whether the node is empty and can take `colour` without making a rainbow.
    #[inline]
    pub(crate) const fn allows(self, colour: Colour) -> bool {
        self.0 & (Self::PAINTED | 1 << colour as u8) == 0
    }

    /// Whether the node is empty and has a safe colour.
    #[inline]
    pub(crate) const fn is_live(self) -> bool {
        self.0 < Self::PAINTED - 1
    }

    #[inline]
    pub(crate) fn safe_colours(self) -> impl Iterator<Item = Colour> {
        Colour::ALL.into_iter().filter(move |&colour| self.allows(colour))
    }

    /// This empty cell, once the other two nodes of one of its triangles are `a` and `b`.
    fn beside(self, a: Self, b: Self) -> Self {
        let banned = a.colour().zip(b.colour()).and_then(|(a, b)| a.third(b));
        Self(self.0 | banned.map_or(0, |colour| 1 << colour as u8))
    }
}

/// A neighbour of a site: another site, or a node that was coloured from the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour(u32);

impl Neighbour {
    const FIXED: u32 = 1 << 31;

    #[inline]
    pub(crate) fn site(self) -> Option<Site> {
        (self.0 < Self::FIXED).then_some(self.0)
    }

    #[inline]
    fn cell(self, cells: &SharedVec<Cell>) -> Cell {
        self.site().map_or(Cell(self.0 as u8), |site| cells[site as usize])
    }
}

/// The sites of a board, with their neighbours.
pub(crate) struct Sites {
    pub board: Board,
    /// The first site of each row, and then the number of sites.
    row_starts: Vec<Site>,
    rings: Vec<[Neighbour; 6]>,
    /// The cells before the first move.
    pub start: SharedVec<Cell>,
}

impl Sites {
    pub(crate) fn new(board: Board) -> Self {
        let nodes = board.empty_nodes();
        let cell = |node| board.colour(node).map_or(Cell::default(), Cell::painted);
        let banned = |node: &Node| {
            let ring = node.ring().map(cell);
            (0..6).fold(Cell::default(), |own, i| own.beside(ring[i], ring[(i + 1) % 6]))
        };
        let row_start = |row| nodes.partition_point(|node| node.row < row) as Site;
        let mut sites = Self {
            row_starts: (0..=board.rows()).map(row_start).collect(),
            rings: Vec::new(),
            start: nodes.iter().map(banned).collect(),
            board: board.clone(),
        };
        let neighbour = |node| match board.colour(node) {
            None => Neighbour(sites.first_from(node)),
            Some(colour) => Neighbour(Neighbour::FIXED | u32::from(Cell::painted(colour).0)),
        };
        sites.rings = nodes.iter().map(|node| node.ring().map(neighbour)).collect();
        sites
    }

    pub(crate) fn all(&self) -> Range<Site> {
        0..self.rings.len() as Site
    }

    pub(crate) fn live(&self, cells: &SharedVec<Cell>) -> impl Iterator<Item = Site> {
        self.all().filter(|&site| cells[site as usize].is_live())
    }

    #[inline]
    pub(crate) fn node(&self, site: Site) -> Node {
        self.board.empty_nodes()[site as usize]
    }

    pub(crate) fn at(&self, node: Node) -> Option<Site> {
        let is_site = self.board.contains(node) && self.board.colour(node).is_none();
        is_site.then(|| self.first_from(node))
    }

    /// The first site that does not come before `node`, whose row must be on the board.
    fn first_from(&self, node: Node) -> Site {
        let [start, end] = [node.row, node.row + 1].map(|row| self.row_starts[row as usize]);
        let row = &self.board.empty_nodes()[start as usize..end as usize];
        start + row.partition_point(|other| other.column < node.column) as Site
    }

    /// The sites within `k` steps of a node of the board, in order.
    pub(crate) fn within(&self, centre: Node, k: u32) -> impl Iterator<Item = Site> {
        let k = k.min(self.board.rows());
        let rows = centre.row.saturating_sub(k)..self.board.rows().min(centre.row + k + 1);
        rows.flat_map(move |row| {
            let left = (centre.column + row.saturating_sub(centre.row)).saturating_sub(k);
            let right = centre.column + k - centre.row.saturating_sub(row);
            self.first_from(Node::new(row, left))..self.first_from(Node::new(row, right + 1))
        })
    }

    #[inline]
    pub(crate) fn ring(&self, site: Site) -> &[Neighbour; 6] {
        &self.rings[site as usize]
    }

    #[inline]
    pub(crate) fn around(&self, cells: &SharedVec<Cell>, site: Site) -> [Cell; 6] {
        array::from_fn(|i| self.ring(site)[i].cell(cells))
    }

    /// Colours an empty site, and forgets the colours that can no longer matter.
    ///
    /// A colour acts only through the triangles of its node. A full triangle does nothing more, and
    /// all that one with a single empty node does is in that node's bans. So a colour is needed
    /// only while its node is in a triangle with two empty nodes.
    pub(crate) fn paint(&self, cells: &mut SharedVec<Cell>, site: Site, colour: Colour) {
        let is_needed =
            |ring: [Cell; 6]| (0..6).any(|i| ring[i].is_empty() && ring[(i + 1) % 6].is_empty());
        let (own, ring) = (Cell::painted(colour), self.around(cells, site));
        cells.set(site as usize, if is_needed(ring) { own } else { Cell::FORGOTTEN });
        for (i, neighbour) in self.ring(site).iter().enumerate() {
            let Some(neighbour) = neighbour.site() else { continue };
            if ring[i].is_empty() {
                let banned = ring[i].beside(own, ring[(i + 1) % 6]).beside(own, ring[(i + 5) % 6]);
                cells.set(neighbour as usize, banned);
            } else if ring[i] != Cell::FORGOTTEN && !is_needed(self.around(cells, neighbour)) {
                cells.set(neighbour as usize, Cell::FORGOTTEN);
            }
        }
    }
}
