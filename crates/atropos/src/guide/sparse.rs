//! The search of boards with many empty nodes, which is practical where most moves are forced.
//!
//! One move of this game is a move of Atropos and the forced moves after it.

use std::{cmp::Reverse, hash::Hash};

use smallvec::SmallVec;
use solver_engine::{
    Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search, SharedVec, Status,
};

use super::{Neighbourhoods, Shuffle, dense};
use crate::{
    Atropos, Colour, Position,
    sites::{Cell, Site},
};

/// A forced line is followed for at most this many plies at a time.
const LONGEST_LINE: usize = 64;
/// With more nodes to choose from, looking ahead costs more than it saves.
const MOST_CHOICES: usize = 16;

pub(super) type SiteList = SmallVec<[Site; 8]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Line {
    cells: SharedVec<Cell>,
    /// The sites within reach that have a safe colour; `None` if the move is free.
    choices: Option<SiteList>,
    mover: Player,
}

pub(super) struct Sparse<'a> {
    game: &'a Atropos,
    near: &'a Neighbourhoods,
    shuffle: Shuffle,
}

impl<'a> Sparse<'a> {
    pub(super) fn new(game: &'a Atropos, shuffle: Shuffle) -> Self {
        let near = game.tables.neighbourhoods.get_or_init(|| Neighbourhoods::new(game));
        Self { game, near, shuffle }
    }

    pub(super) fn line(&self, position: &Position, mover: Player) -> Line {
        let cells = position.cells.clone();
        let live = || self.game.playable(position).filter(|&site| cells[site as usize].is_live());
        Line { choices: position.anchor.map(|_| live().collect()), cells, mover }
    }

    fn step(&self, line: &mut Line, site: Site, colour: Colour) {
        self.game.sites.paint(&mut line.cells, site, colour);
        let (mut choices, mut is_bound) = (SiteList::new(), false);
        self.near.for_each(self.game, site, |other| {
            let cell = line.cells[other as usize];
            is_bound |= cell.is_empty();
            if cell.is_live() {
                choices.push(other);
            }
        });
        line.choices = is_bound.then_some(choices);
        line.mover = line.mover.opponent();
    }

    /// The safe colours of a site, or just one of them if it has no empty neighbour. Then its colour
    /// is forgotten at once and bans nothing, so all safe colours lead to the same position.
    fn distinct_colours(&self, line: &Line, site: Site) -> impl Iterator<Item = Colour> + use<> {
        let mut ring = self.game.sites.ring(site).iter().filter_map(|neighbour| neighbour.site());
        let touches = ring.any(|other| line.cells[other as usize].is_empty());
        line.cells[site as usize].safe_colours().take(if touches { 3 } else { 1 })
    }

    /// Who is left without a safe move if, after a move at `site`, play goes on in any safe colour
    /// for as long as there is one node to play.
    fn stuck_after(&self, line: &Line, mut site: Site) -> Option<Player> {
        let mut line = line.clone();
        for _ in 0..LONGEST_LINE {
            let colour = line.cells[site as usize].safe_colours().next()?;
            self.step(&mut line, site, colour);
            site = match line.choices.as_deref()? {
                [] => return Some(line.mover),
                &[only] => only,
                _ => return None,
            };
        }
        None
    }

    /// The safe moves: first those whose forced line leaves the opponent stuck, and last those whose
    /// line leaves the mover stuck. Without this, a search that could end a line at once may
    /// instead wander through exponentially many others.
    pub(super) fn ordered_moves(&self, line: &Line) -> impl Iterator<Item = (Site, Colour)> {
        let everywhere = || self.game.sites.live(&line.cells).collect();
        let mut sites = line.choices.clone().unwrap_or_else(everywhere);
        if (2..=MOST_CHOICES).contains(&sites.len()) {
            let rank = |&site: &Site| {
                let promise = self
                    .stuck_after(line, site)
                    .map_or(1, |stuck| 2 * u8::from(stuck != line.mover));
                (Reverse(promise), self.shuffle.noise(site.into()), site)
            };
            let mut ranked: SmallVec<[_; 8]> = sites.iter().map(rank).collect();
            ranked.sort_unstable();
            sites = ranked.into_iter().map(|(.., site)| site).collect();
        }
        (sites.into_iter()).flat_map(move |site| {
            self.distinct_colours(line, site).map(move |colour| (site, colour))
        })
    }

    fn only_move(&self, line: &Line) -> Option<(Site, Colour)> {
        let &[site] = line.choices.as_deref()? else { return None };
        let mut colours = self.distinct_colours(line, site);
        colours.next().filter(|_| colours.next().is_none()).map(|colour| (site, colour))
    }

    /// The live sites in groups that cannot affect each other, unless a group outgrows a word.
    fn regions(&self, cells: &SharedVec<Cell>) -> Option<Vec<SiteList>> {
        let mut is_seen = vec![false; cells.len()];
        let mut regions = Vec::new();
        for first in self.game.sites.live(cells) {
            let (mut region, mut open) = (SiteList::new(), vec![first]);
            while let Some(site) = open.pop() {
                if cells[site as usize].is_live()
                    && !std::mem::replace(&mut is_seen[site as usize], true)
                {
                    if region.len() == dense::MOST_SITES {
                        return None;
                    }
                    region.push(site);
                    open.extend(self.game.sites.ring(site).iter().filter_map(|other| other.site()));
                    self.near.for_each(self.game, site, |other| open.push(other));
                }
            }
            region.sort_unstable();
            regions.extend((!region.is_empty()).then_some(region));
        }
        Some(regions)
    }
}

impl Game for Sparse<'_> {
    type State = Line;
    type Move = (Site, Colour);

    fn start(&self) -> Line {
        self.line(&self.game.start(), Atropos::HERO)
    }

    fn status(&self, line: &Line) -> Status {
        Status::Turn(line.mover)
    }

    fn moves(&self, line: &Line, out: &mut MoveList<Self::Move>) {
        out.extend(self.ordered_moves(line));
    }

    fn apply(&self, line: &Line, (site, colour): Self::Move) -> Line {
        let mut line = line.clone();
        self.step(&mut line, site, colour);
        for _ in 0..LONGEST_LINE {
            let Some((site, colour)) = self.only_move(&line) else { break };
            self.step(&mut line, site, colour);
        }
        line
    }
}

impl<'a> Guide<Sparse<'a>> for Sparse<'a> {
    const KEYS: KeySpace = KeySpace::named("atropos sparse");

    /// Both players have the same moves, so it does not matter whose turn it is.
    fn key(&self, _: &Self, line: &Line, key: &mut Key) {
        (&line.cells, &line.choices).hash(key);
    }

    fn hand_over(
        &self,
        _: &Self,
        line: &Line,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let regions = line.choices.is_none().then(|| self.regions(&line.cells)).flatten();
        let solve = |regions| {
            dense::solve_sum(self.game, &line.cells, regions, self.shuffle, line.mover, search)
        };
        regions.map(solve).transpose()
    }
}
