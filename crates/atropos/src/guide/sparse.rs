//! The search of boards with many empty nodes, which is practical where most moves are forced.
//!
//! One move of this game is a move of Atropos and the forced moves after it.

use std::{cmp::Reverse, hash::Hash, mem};

use smallvec::SmallVec;
use solver_engine::{
    Error, Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search, SharedVec,
    Status, TooLarge,
};

use super::{Neighbourhoods, Shuffle, dense};
use crate::{
    Atropos, Colour, Node, Position,
    sites::{Cell, Site},
};

/// A forced line is followed for at most this many plies at a time.
const LONGEST_LINE: usize = 64;
/// The mover is offered this many sites at a time, so that a ply takes little memory on any board.
const PAGE: usize = 8;
/// In a list of all moves, only this many pages are put in order, since that takes time.
const MAX_ORDERED_PAGES: usize = 32;
/// Each step of a line keeps about 2 KiB of the board. Forced moves alone never take this many.
const MAX_STEPS: usize = 1 << 17;

pub(super) type SiteList = SmallVec<[Site; PAGE]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Line {
    cells: SharedVec<Cell>,
    /// The node that the move must be within reach of; `None` if it is free.
    anchor: Option<Node>,
    /// The next live sites that may be played, in order. If the page is full, there may be more.
    page: SiteList,
    mover: Player,
    /// How many steps of this search have coloured nodes on the way here.
    steps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Paint(Site, Colour),
    /// The mover declines these sites, and is offered the next.
    TurnPage,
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
        let (cells, anchor) = (position.cells.clone(), position.anchor);
        Line { page: self.page(&cells, anchor, 0), cells, anchor, mover, steps: 0 }
    }

    /// The safe moves of Atropos on all pages.
    pub(super) fn all_moves(&self, mut line: Line, mut visit: impl FnMut(Site, Colour)) {
        let playable = self.game.playable(&line.cells, line.anchor);
        let sites = Vec::from_iter(playable.filter(|&site| line.cells[site as usize].is_live()));
        let (ordered, rest) = sites.split_at(sites.len().min(MAX_ORDERED_PAGES * PAGE));
        for page in ordered.chunks(PAGE) {
            line.page = page.into();
            self.ordered_moves(&line).for_each(|(site, colour)| visit(site, colour));
        }
        for &site in rest {
            self.distinct_colours(&line, site).for_each(|colour| visit(site, colour));
        }
    }

    fn page(&self, cells: &SharedVec<Cell>, anchor: Option<Node>, first: Site) -> SiteList {
        let is_offered = |&site: &Site| site >= first && cells[site as usize].is_live();
        match anchor.zip(self.game.reach().limit()) {
            Some((node, k)) => {
                self.game.sites.within(node, k).filter(is_offered).take(PAGE).collect()
            }
            None => (first..cells.len() as Site).filter(is_offered).take(PAGE).collect(),
        }
    }

    fn next_page(&self, line: &Line) -> Option<Line> {
        let last = line.page.get(PAGE - 1)?;
        Some(Line { page: self.page(&line.cells, line.anchor, last + 1), ..line.clone() })
    }

    fn paint(&self, line: &mut Line, site: Site, colour: Colour) {
        self.game.sites.paint(&mut line.cells, site, colour);
        line.mover = line.mover.opponent();
        line.page.clear();
        let mut is_bound = false;
        self.near.all(self.game, site, |other| {
            let cell = line.cells[other as usize];
            is_bound |= cell.is_empty();
            if cell.is_live() {
                line.page.push(other);
            }
            line.page.len() < PAGE
        });
        line.anchor = is_bound.then(|| self.game.sites.node(site));
        if !is_bound {
            line.page = self.page(&line.cells, None, 0);
        }
    }

    /// The safe colours of a site, or just one of them if it has no empty neighbour. Then its colour
    /// is forgotten at once and bans nothing, so all safe colours lead to the same position.
    fn distinct_colours(&self, line: &Line, site: Site) -> impl Iterator<Item = Colour> + use<> {
        let mut ring = self.game.sites.ring(site).iter().filter_map(|neighbour| neighbour.site());
        let touches = ring.any(|other| line.cells[other as usize].is_empty());
        line.cells[site as usize].safe_colours().take(if touches { 3 } else { 1 })
    }

    fn only_move(&self, line: &Line) -> Option<(Site, Colour)> {
        let &[site] = &line.page[..] else { return None };
        let mut colours = self.distinct_colours(line, site);
        colours.next().filter(|_| colours.next().is_none()).map(|colour| (site, colour))
    }

    /// Who is left without a safe move if, after a move at `site`, play goes on in any safe colour
    /// for as long as there is one node to play.
    fn stuck_after(&self, line: &Line, mut site: Site) -> Option<Player> {
        let mut line = line.clone();
        for _ in 0..LONGEST_LINE {
            let colour = line.cells[site as usize].safe_colours().next()?;
            self.paint(&mut line, site, colour);
            site = match line.page[..] {
                [] => return Some(line.mover),
                [only] => only,
                _ => return None,
            };
        }
        None
    }

    /// The safe moves of a page: first those whose forced line leaves the opponent stuck, and last
    /// those whose line leaves the mover stuck. Without this, a search that could end a line at once
    /// may instead wander through exponentially many others.
    fn ordered_moves(&self, line: &Line) -> impl Iterator<Item = (Site, Colour)> {
        let rank = |&site: &Site| {
            let stuck = (line.page.len() > 1).then(|| self.stuck_after(line, site)).flatten();
            let promise = stuck.map_or(0, |stuck| if stuck == line.mover { -1 } else { 1 });
            (Reverse(promise), self.shuffle.noise(site.into()), site)
        };
        let mut ranked: SmallVec<[_; PAGE]> = line.page.iter().map(rank).collect();
        ranked.sort_unstable();
        (ranked.into_iter()).flat_map(move |(.., site)| {
            self.distinct_colours(line, site).map(move |colour| (site, colour))
        })
    }

    /// The live sites in groups that cannot affect each other, unless a group outgrows a word.
    fn regions(&self, cells: &SharedVec<Cell>) -> Option<Vec<SiteList>> {
        let mut is_seen = vec![false; cells.len()];
        let mut regions = Vec::new();
        for first in self.game.sites.live(cells) {
            let (mut region, mut visited) = (SiteList::new(), 0);
            let mut add = |region: &mut SiteList, site: Site| {
                let is_live = cells[site as usize].is_live();
                if is_live && !mem::replace(&mut is_seen[site as usize], true) {
                    region.push(site);
                }
                region.len() <= dense::MAX_SITES
            };
            add(&mut region, first);
            while let Some(&site) = region.get(visited) {
                let mut ring = self.game.sites.ring(site).iter().filter_map(|other| other.site());
                let fits = ring.all(|other| add(&mut region, other))
                    && self.near.all(self.game, site, |other| add(&mut region, other));
                visited += fits.then_some(1)?;
            }
            region.sort_unstable();
            regions.extend((!region.is_empty()).then_some(region));
        }
        Some(regions)
    }
}

impl Game for Sparse<'_> {
    type State = Line;
    type Move = Step;

    fn start(&self) -> Line {
        self.line(&self.game.start(), Atropos::HERO)
    }

    fn status(&self, line: &Line) -> Status {
        Status::Turn(line.mover)
    }

    fn moves(&self, line: &Line, out: &mut MoveList<Step>) {
        out.extend(self.ordered_moves(line).map(|(site, colour)| Step::Paint(site, colour)));
        out.extend((line.page.len() == PAGE).then_some(Step::TurnPage));
    }

    fn apply(&self, line: &Line, step: Step) -> Line {
        let mut line = line.clone();
        let Step::Paint(site, colour) = step else { return self.next_page(&line).unwrap_or(line) };
        line.steps += 1;
        self.paint(&mut line, site, colour);
        for _ in 0..LONGEST_LINE {
            let Some((site, colour)) = self.only_move(&line) else { break };
            self.paint(&mut line, site, colour);
        }
        line
    }
}

impl<'a> Guide<Sparse<'a>> for Sparse<'a> {
    const KEYS: KeySpace = KeySpace::named("atropos sparse");

    /// Both players have the same moves, so it does not matter whose turn it is.
    fn key(&self, _: &Self, line: &Line, key: &mut Key) {
        (&line.cells, line.anchor, line.page.first()).hash(key);
    }

    /// A page is turned only where this has declined, so a line that it solves has all its moves.
    fn hand_over(
        &self,
        _: &Self,
        line: &Line,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        TooLarge::check("choices in a line of play", line.steps, MAX_STEPS).map_err(Error::from)?;
        let regions = line.anchor.is_none().then(|| self.regions(&line.cells)).flatten();
        let solve = |regions| {
            dense::solve_sum(self.game, &line.cells, regions, self.shuffle, line.mover, search)
        };
        regions.map(solve).transpose()
    }
}
