//! The cells and the avoider sets.

use std::{collections::HashMap, hash::BuildHasherDefault, sync::Arc};

use ahash::AHasher;
use game_core::Lists;
use solver_engine::{Player, TooLarge, text::is_name};

use crate::Error;

/// A cell of a game, and the move that claims it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell(u32);

impl Cell {
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place among the game's cells, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An avoider-enforcer game: named cells, an indexed family of avoider sets, and who starts.
///
/// No cells, no sets, an empty set and repeated sets are all legal. A cell that is given twice
/// within one set counts once. Clones share their cells and sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AvoiderEnforcer {
    names: Arc<[String]>,
    /// The cells of each set, in ascending order.
    pub(crate) sets: Arc<Lists<Cell>>,
    /// For each cell, the indices of the sets that hold it.
    pub(crate) incidence: Arc<Lists<u32>>,
    first: Player,
}

impl AvoiderEnforcer {
    /// The player who loses by claiming a whole set. She starts, unless the game says otherwise.
    pub const AVOIDER: Player = Player::First;
    /// The player who wants the avoider to claim a whole set.
    pub const ENFORCER: Player = Player::Second;

    /// The most cells in a game.
    pub const MAX_CELLS: usize = 1_000_000;
    /// The most sets in a game.
    pub const MAX_SETS: usize = 1_000_000;
    /// The most that the sizes of all sets may add up to.
    pub const MAX_MEMBERS: usize = 20_000_000;

    /// A game from the names of its cells, and sets of those names.
    ///
    /// # Errors
    ///
    /// If a name is bad or repeated, a set has a cell that is not listed, or the game is too large.
    ///
    /// # Examples
    ///
    /// ```
    /// # use avoider_enforcer::AvoiderEnforcer;
    /// let path = AvoiderEnforcer::new(["a", "b", "c"], [["a", "b"], ["b", "c"]])?;
    /// assert_eq!(path, AvoiderEnforcer::from_indices(["a", "b", "c"], [[0, 1], [1, 2]])?);
    /// # Ok::<(), avoider_enforcer::Error>(())
    /// ```
    pub fn new(
        cells: impl IntoIterator<Item: AsRef<str>>,
        sets: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self, Error> {
        let mut builder = Builder::with_cells(cells)?;
        for set in sets {
            builder.add_set(set, |builder, name| builder.find(name.as_ref()))?;
        }
        Ok(builder.finish())
    }

    /// A game from the names of its cells, and sets of indices into them, from 0.
    ///
    /// # Errors
    ///
    /// If a name is bad or repeated, an index is out of range, or the game is too large.
    pub fn from_indices(
        cells: impl IntoIterator<Item: AsRef<str>>,
        sets: impl IntoIterator<Item: IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        Builder::with_cells(cells)?.finish_with(sets, 0)
    }

    /// A game whose cells are named 1 to `count`, from sets of those numbers.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or the game is too large.
    pub fn numbered(
        count: usize,
        sets: impl IntoIterator<Item: IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        Builder::numbered(count)?.finish_with(sets, 1)
    }

    /// The same game with `player` to start.
    #[must_use]
    pub fn with_first(self, player: Player) -> Self {
        Self { first: player, ..self }
    }

    /// The player who starts.
    pub fn first(&self) -> Player {
        self.first
    }

    /// The player who claims the last cell. With no cells, the one who does not start.
    pub fn last_player(&self) -> Player {
        if self.names.len() % 2 == 1 { self.first } else { self.first.opponent() }
    }

    /// The cells, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        (0..self.names.len()).map(Cell::at)
    }

    /// The cell with this index, if there is one.
    pub fn cell(&self, index: usize) -> Option<Cell> {
        (index < self.names.len()).then(|| Cell::at(index))
    }

    /// The cell with this name, if there is one.
    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        self.names.iter().position(|own| own == name).map(Cell::at)
    }

    /// The name of a cell; empty for a cell that this game does not have.
    pub fn name(&self, cell: Cell) -> &str {
        self.names.get(cell.index()).map_or("", |name| name)
    }

    /// The avoider sets in order, each with its cells in order.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = &[Cell]> + Clone {
        self.sets.iter()
    }

    /// The game that is left once the first player has claimed `cell`, as in Remark 2.2 of
    /// *Paintbucket on graphs is PSPACE-complete*. The avoider takes the cell out of every set; the
    /// enforcer removes every set that holds it. Sets that become equal stay apart.
    ///
    /// # Errors
    ///
    /// If the game has no such cell.
    pub fn after(&self, cell: Cell) -> Result<Self, Error> {
        self.cell(cell.index()).ok_or_else(|| Error::UnknownCell(cell.index().to_string()))?;
        let is_other = |other: &Cell| *other != cell;
        let names = self.cells().filter(is_other).map(|other| self.name(other));
        let kept = self.sets().filter(|set| self.first == Self::AVOIDER || !set.contains(&cell));
        let renumber = |other: Cell| other.index() - usize::from(other > cell);
        let sets = kept.map(|set| set.iter().copied().filter(is_other).map(renumber));
        Ok(Self::from_indices(names, sets)?.with_first(self.first.opponent()))
    }
}

/// A game under construction, which is refused as soon as it passes a limit.
#[derive(Default)]
pub(crate) struct Builder {
    cells: HashMap<String, Cell, BuildHasherDefault<AHasher>>,
    sets: Lists<Cell>,
}

impl Builder {
    fn with_cells(names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        let mut builder = Self::default();
        names.into_iter().try_for_each(|name| builder.add_cell(name.as_ref()).map(drop))?;
        Ok(builder)
    }

    pub(crate) fn numbered(count: usize) -> Result<Self, Error> {
        TooLarge::check("cells", count, AvoiderEnforcer::MAX_CELLS)?;
        Self::with_cells((1..=count).map(|number| number.to_string()))
    }

    pub(crate) fn add_cell(&mut self, name: &str) -> Result<Cell, Error> {
        TooLarge::check("cells", self.cells.len() + 1, AvoiderEnforcer::MAX_CELLS)?;
        if !is_name(name) || name == "{}" {
            return Err(Error::BadName(name.to_owned()));
        }
        let cell = Cell::at(self.cells.len());
        match self.cells.insert(name.to_owned(), cell) {
            None => Ok(cell),
            Some(_) => Err(Error::RepeatedCell(name.to_owned())),
        }
    }

    pub(crate) fn find(&self, name: &str) -> Result<Cell, Error> {
        self.cells.get(name).copied().ok_or_else(|| Error::UnknownCell(name.to_owned()))
    }

    /// The cell with this number, when the first has the number `base`.
    pub(crate) fn find_number(&self, number: usize, base: usize) -> Result<Cell, Error> {
        let index = number.checked_sub(base).filter(|&index| index < self.cells.len());
        index.map(Cell::at).ok_or_else(|| Error::UnknownCell(number.to_string()))
    }

    pub(crate) fn add_set<T>(
        &mut self,
        members: impl IntoIterator<Item = T>,
        mut to_cell: impl FnMut(&mut Self, T) -> Result<Cell, Error>,
    ) -> Result<(), Error> {
        TooLarge::check("sets", self.sets.len() + 1, AvoiderEnforcer::MAX_SETS)?;
        let mut set = Vec::new();
        for member in members {
            set.push(to_cell(self, member)?);
            let total = self.sets.items().len() + set.len();
            TooLarge::check("members of sets", total, AvoiderEnforcer::MAX_MEMBERS)?;
        }
        set.sort_unstable();
        set.dedup();
        self.sets.push(set);
        Ok(())
    }

    fn finish_with(
        mut self,
        sets: impl IntoIterator<Item: IntoIterator<Item = usize>>,
        base: usize,
    ) -> Result<AvoiderEnforcer, Error> {
        for set in sets {
            self.add_set(set, |builder, number| builder.find_number(number, base))?;
        }
        Ok(self.finish())
    }

    pub(crate) fn finish(self) -> AvoiderEnforcer {
        let mut names = vec![String::new(); self.cells.len()];
        self.cells.into_iter().for_each(|(name, cell)| names[cell.index()] = name);
        let incidence = Arc::new(self.sets.inverted(names.len(), |cell| cell.index()));
        let (names, sets) = (names.into(), Arc::new(self.sets));
        AvoiderEnforcer { names, sets, incidence, first: AvoiderEnforcer::AVOIDER }
    }
}
