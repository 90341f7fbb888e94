//! Players, moves and positions as people type and see them.

use solver_engine::{
    Error, Notation, Player,
    certificate::{CheckError, Checker},
    text::quote,
};

use crate::{AvoiderEnforcer, Cell, Position, lemmas::Minimal};

pub(crate) const PLAYERS: [&str; 2] = ["avoider", "enforcer"];
/// The most cells, and the most sets, that a diagram shows.
const MAX_SHOWN: usize = 60;

fn abridge(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(MAX_SHOWN).collect::<Vec<_>>().join(" ");
    match items.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

impl Notation for AvoiderEnforcer {
    fn write_start(&self) -> String {
        self.to_string()
    }

    fn write_move(&self, _: &Position, cell: Cell) -> String {
        self.name(cell).to_owned()
    }

    /// A cell's name, or the name in another letter case if only one cell fits.
    fn read_move(&self, position: &Position, text: &str) -> Result<Cell, Error> {
        let text = text.trim();
        let mut alike = self.cells().filter(|&cell| self.name(cell).eq_ignore_ascii_case(text));
        (self.cell_named(text).or_else(|| alike.next().filter(|_| alike.next().is_none())))
            .filter(|&cell| position.is_free(cell))
            .ok_or_else(|| Error::IllegalMove(quote(text)))
    }

    fn player_name(&self, player: Player) -> &'static str {
        PLAYERS[player.index()]
    }

    fn check_with_lemmas(&self, checker: &mut Checker<'_, '_>) -> Result<(), CheckError> {
        Minimal::of(self).map_or(Ok(()), |form| checker.offer(&form))
    }

    /// A position for a terminal: the free cells, and what is left of the open sets, smallest first.
    fn diagram(&self, position: &Position) -> String {
        let names = |cells: &mut dyn Iterator<Item = Cell>| {
            abridge(cells.map(|cell| self.name(cell).to_owned()))
        };
        let sets = match position.settled() {
            Some(Self::AVOIDER) => "the enforcer has a cell of every set".to_owned(),
            Some(_) => "the avoider owns a whole set".to_owned(),
            None => {
                let mut open: Vec<usize> = position.open_sets().collect();
                open.sort_by_cached_key(|&set| self.rest_of(set, position).count());
                let rest = |set| format!("{{{}}}", names(&mut self.rest_of(set, position)));
                format!("left to avoid: {}", abridge(open.into_iter().map(rest)))
            }
        };
        format!("free cells: {}\n{sets}\n", names(&mut position.free_cells()))
    }
}
