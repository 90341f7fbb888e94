//! The search of boards with many empty nodes, which is practical where most moves are forced.
//!
//! One move of this game is a move of Atropos and the forced moves after it.

use std::{cmp::Reverse, hash::Hash, mem};

use smallvec::SmallVec;
use solver_engine::{
    Error, Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search, SharedVec,
    Status, TooLarge,
};

use super::{dense, neighbourhoods::Neighbourhoods, shuffle::Shuffle};
use crate::{
    Atropos, Colour, Node, Position,
    sites::{Cell, Site},
};

/// A forced line is followed for at most this many plies at a time.
const MAX_FORCED_PLIES: usize = 64;
/// The mover is offered this many sites at a time, so that a ply takes little memory on any board.
const PAGE: usize = 8;
/// In a list of all moves, only this many pages are put in order, since that takes time.
const MAX_ORDERED_PAGES: usize = 32;
/// About what each step of a line keeps of the board.
const BYTES_PER_STEP: usize = 2048;

type SiteList = SmallVec<[Site; PAGE]>;

/// A position, with the page of moves that the mover is being offered.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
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
    pub game: &'a Atropos,
    pub near: &'a Neighbourhoods,
    pub shuffle: Shuffle,
}

impl Sparse<'_> {
    pub(super) fn state(&self, position: &Position, mover: Player) -> State {
        let (cells, anchor) = (position.cells.clone(), position.anchor);
        State { page: self.page(&cells, anchor, 0), cells, anchor, mover, steps: 0 }
    }

    /// The safe moves of Atropos on all pages.
    pub(super) fn all_moves(&self, mut state: State, mut visit: impl FnMut(Site, Colour)) {
        let playable = self.game.playable(&state.cells, state.anchor);
        let sites = Vec::from_iter(playable.filter(|&site| state.cells[site as usize].is_live()));
        let (ordered, rest) = sites.split_at(sites.len().min(MAX_ORDERED_PAGES * PAGE));
        for page in ordered.chunks(PAGE) {
            state.page = page.into();
            self.ordered_moves(&state).for_each(|(site, colour)| visit(site, colour));
        }
        for &site in rest {
            self.distinct_colours(&state, site).for_each(|colour| visit(site, colour));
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

    fn next_page(&self, state: &State) -> Option<State> {
        let last = state.page.get(PAGE - 1)?;
        Some(State { page: self.page(&state.cells, state.anchor, last + 1), ..state.clone() })
    }

    fn paint(&self, state: &mut State, site: Site, colour: Colour) {
        self.game.sites.paint(&mut state.cells, site, colour);
        state.mover = state.mover.opponent();
        state.page.clear();
        let mut is_bound = false;
        self.near.all(self.game, site, |other| {
            let cell = state.cells[other as usize];
            is_bound |= cell.is_empty();
            if cell.is_live() {
                state.page.push(other);
            }
            state.page.len() < PAGE
        });
        state.anchor = is_bound.then(|| self.game.sites.node(site));
        if !is_bound {
            state.page = self.page(&state.cells, None, 0);
        }
    }

    /// The safe colours of a site, or just one of them if it has no empty neighbour. Then its colour
    /// is forgotten at once and bans nothing, so all safe colours lead to the same position.
    fn distinct_colours(&self, state: &State, site: Site) -> impl Iterator<Item = Colour> + use<> {
        let mut ring = self.game.sites.ring(site).iter().filter_map(|neighbour| neighbour.site());
        let touches = ring.any(|other| state.cells[other as usize].is_empty());
        state.cells[site as usize].safe_colours().take(if touches { 3 } else { 1 })
    }

    fn only_move(&self, state: &State) -> Option<(Site, Colour)> {
        let &[site] = &state.page[..] else { return None };
        let mut colours = self.distinct_colours(state, site);
        colours.next().filter(|_| colours.next().is_none()).map(|colour| (site, colour))
    }

    /// Who is left without a safe move if, after a move at `site`, play goes on in any safe colour
    /// for as long as there is one node to play.
    fn stuck_after(&self, state: &State, mut site: Site) -> Option<Player> {
        let mut state = state.clone();
        for _ in 0..MAX_FORCED_PLIES {
            let colour = state.cells[site as usize].safe_colours().next()?;
            self.paint(&mut state, site, colour);
            site = match state.page[..] {
                [] => return Some(state.mover),
                [only] => only,
                _ => return None,
            };
        }
        None
    }

    /// The safe moves of a page: first those whose forced line leaves the opponent stuck, and last
    /// those whose line leaves the mover stuck. Without this, a search that could end a line at once
    /// may instead wander through exponentially many others.
    fn ordered_moves(&self, state: &State) -> impl Iterator<Item = (Site, Colour)> {
        let rank = |&site: &Site| {
            let stuck = (state.page.len() > 1).then(|| self.stuck_after(state, site)).flatten();
            let promise = stuck.map_or(0, |stuck| if stuck == state.mover { -1 } else { 1 });
            (Reverse(promise), self.shuffle.noise(site.into()), site)
        };
        let mut ranked: SmallVec<[_; PAGE]> = state.page.iter().map(rank).collect();
        ranked.sort_unstable();
        (ranked.into_iter()).flat_map(move |(.., site)| {
            self.distinct_colours(state, site).map(move |colour| (site, colour))
        })
    }

    /// The live sites in groups that cannot affect each other, unless a group outgrows a word.
    fn regions(&self, cells: &SharedVec<Cell>) -> Option<Vec<Vec<Site>>> {
        let mut is_seen = vec![false; cells.len()];
        let mut regions = Vec::new();
        for first in self.game.sites.live(cells) {
            let (mut region, mut visited) = (Vec::new(), 0);
            let mut add = |region: &mut Vec<Site>, site: Site| {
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
    type State = State;
    type Move = Step;

    fn start(&self) -> State {
        self.state(&self.game.start(), Atropos::HERO)
    }

    fn status(&self, state: &State) -> Status {
        Status::Turn(state.mover)
    }

    fn moves(&self, state: &State, out: &mut MoveList<Step>) {
        out.extend(self.ordered_moves(state).map(|(site, colour)| Step::Paint(site, colour)));
        out.extend((state.page.len() == PAGE).then_some(Step::TurnPage));
    }

    fn apply(&self, state: &State, step: Step) -> State {
        let mut state = state.clone();
        let Step::Paint(site, colour) = step else {
            return self.next_page(&state).unwrap_or(state);
        };
        state.steps += 1;
        self.paint(&mut state, site, colour);
        for _ in 0..MAX_FORCED_PLIES {
            let Some((site, colour)) = self.only_move(&state) else { break };
            self.paint(&mut state, site, colour);
        }
        state
    }
}

impl<'a> Guide<Sparse<'a>> for Sparse<'a> {
    const KEYS: KeySpace = KeySpace::named("atropos sparse");

    /// Both players have the same moves, so it does not matter whose turn it is.
    fn key(&self, _: &Self, state: &State, key: &mut Key) {
        (&state.cells, state.anchor, state.page.first()).hash(key);
    }

    fn moves(&self, game: &Self, state: &State, out: &mut MoveList<Step>) {
        Game::moves(game, state, out);
    }

    /// Solves a free move as a sum of regions. That offers the mover every site, which is right because
    /// a page is turned only in positions that this has declined.
    fn hand_over(
        &self,
        _: &Self,
        state: &State,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        TooLarge::check(
            "choices in a line of play",
            state.steps,
            search.line_bytes() / BYTES_PER_STEP,
        )
        .map_err(Error::MemoryLimit)?;
        let regions = state.anchor.is_none().then(|| self.regions(&state.cells)).flatten();
        let solve = |regions| {
            dense::solve_sum(self.game, &state.cells, regions, self.shuffle, state.mover, search)
        };
        regions.map(solve).transpose()
    }
}
