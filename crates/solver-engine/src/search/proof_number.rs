//! Depth-first proof-number search (df-pn).
//!
//! A position's *numbers* estimate how many more positions must be settled to prove that the
//! champion wins it, and to disprove that. The search follows the move that is cheapest for the
//! mover, and turns back once another is clearly cheaper. Numbers only steer: every result comes
//! from the same bounds as in depth-first search.

use super::{
    Answer, Interrupt, Search, depth_first,
    inquiry::{Inquiry, Verdict},
};
use crate::{
    Effort, Fingerprint, Game, Guide, MoveList, Outcome, Player, bounds::Bounds, table::MAX_NUMBER,
};

/// To prove, and to disprove.
type Numbers = [u64; 2];

struct Frame<G: Game> {
    state: G::State,
    mover: Player,
    key: Fingerprint,
    /// The worth of the moves that are settled.
    best: Bounds,
    /// The other moves; the last is the one being searched.
    open: Vec<(G::Move, Numbers)>,
    /// The frame closes when either of its numbers reaches its limit.
    limits: Numbers,
    nodes_before: u64,
}

enum Step<G: Game> {
    Settled(Answer<G::Move>),
    Suspended(Numbers),
    Opened(Frame<G>),
}

pub(super) fn ask<G: Game, H: Guide<G>>(
    search: &mut Search<'_>,
    game: &G,
    guide: &H,
    root: &G::State,
    champion: Player,
) -> Result<Answer<G::Move>, Interrupt> {
    let mut inquiry = Inquiry::new(search, game, guide, champion);
    let mut frames: Vec<Frame<G>> = Vec::new();
    let mut step = enter(search, &inquiry, root.clone(), [u64::MAX; 2])?;
    loop {
        let (mut frame, mut cut) = match step {
            Step::Opened(frame) => (frame, None),
            Step::Settled(answer) => {
                let Some(mut frame) = frames.pop() else { return Ok(answer) };
                frame.best = frame.best.or(answer.bounds, frame.mover);
                let played = frame.open.pop().map(|(mv, _)| mv);
                (frame, played)
            }
            Step::Suspended(numbers) => {
                let Some(mut frame) = frames.pop() else { unreachable!("the root has no limits") };
                frame.open.iter_mut().rev().take(1).for_each(|(_, old)| *old = numbers);
                (frame, None)
            }
        };
        let is_satisfied = inquiry.satisfies(frame.mover, frame.best);
        if is_satisfied || frame.open.is_empty() {
            let bounds =
                if is_satisfied { frame.best.or(Bounds::UNKNOWN, frame.mover) } else { frame.best };
            search.store(Some(frame.key), frame.mover, bounds, frame.nodes_before);
            step = Step::Settled(Answer { bounds, cut: cut.take().filter(|_| is_satisfied) });
            continue;
        }

        // The mover needs one move to succeed; the opponent needs all to fail.
        let own = usize::from(frame.mover != champion);
        frame.open.sort_by_key(|(_, numbers)| std::cmp::Reverse(numbers[own]));
        let (mv, cheapest) = frame.open[frame.open.len() - 1];
        let mut numbers = cheapest;
        numbers[1 - own] =
            frame.open.iter().map(|(_, all)| all[1 - own]).sum::<u64>().min(MAX_NUMBER);
        if numbers[0] >= frame.limits[0] || numbers[1] >= frame.limits[1] {
            search.store_numbers(frame.key, numbers, own, frame.nodes_before);
            step = Step::Suspended(numbers);
            continue;
        }
        // Staying with a move until it costs twice the next saves much coming and going.
        let mut limits = frame.limits;
        let runner_up =
            frame.open.iter().rev().nth(1).map_or(u64::MAX, |(_, next)| 2 * next[own] + 1);
        limits[own] = limits[own].min(runner_up);
        limits[1 - own] = (limits[1 - own] - numbers[1 - own]).saturating_add(cheapest[1 - own]);

        let child = game.apply(&frame.state, mv);
        frames.push(frame);
        inquiry.watch_depth(frames.iter().map(|frame| &frame.state), 0)?;
        search.count_node()?;
        step = enter(search, &inquiry, child, limits)?;
    }
}

fn enter<G: Game, H: Guide<G>>(
    search: &mut Search<'_>,
    inquiry: &Inquiry<'_, G, H>,
    state: G::State,
    limits: Numbers,
) -> Result<Step<G>, Interrupt> {
    let &Inquiry { game, guide, champion, .. } = inquiry;
    let settled = |bounds| Ok(Step::Settled(Answer { bounds, cut: None }));
    let mover = match inquiry.judge(&state) {
        Verdict::Open(mover) => mover,
        Verdict::Settled(bounds) => return settled(bounds),
    };
    if inquiry.effort(&state) == Effort::Trivial {
        return depth_first::ask(search, game, guide, &state, champion).map(Step::Settled);
    }
    let (key, nodes_before) = (inquiry.key(&state), search.nodes);
    let known = search.look_up(key, mover);
    if known.settle(champion) {
        search.table_hits += 1;
        return settled(known);
    }
    if let Some(outcome) = guide.hand_over(game, &state, search)? {
        search.store(Some(key), mover, Bounds::exactly(outcome), nodes_before);
        return settled(Bounds::exactly(outcome));
    }

    let mut moves = MoveList::new();
    guide.moves(game, &state, &mut moves);
    let (mut best, mut open) = (Bounds::exactly(Outcome::Win(mover.opponent())), Vec::new());
    for (rank, &mv) in (1..).zip(moves.iter()) {
        search.count_node()?;
        let child = game.apply(&state, mv);
        let (keyed, bounds) = match inquiry.judge(&child) {
            Verdict::Settled(bounds) => (None, bounds),
            Verdict::Open(next) => {
                let key = inquiry.key(&child);
                (Some((key, next)), search.look_up(key, next))
            }
        };
        match keyed {
            _ if inquiry.satisfies(mover, bounds) => {
                let bounds = bounds.or(Bounds::UNKNOWN, mover);
                search.store(Some(key), mover, bounds, nodes_before);
                return Ok(Step::Settled(Answer { bounds, cut: Some(mv) }));
            }
            Some((key, next)) if !bounds.settle(champion) => {
                // A move never tried looks dearer the later the guide lists it.
                let guess = if mover == champion { [rank * rank, 1] } else { [1, rank * rank] };
                let stored = search.look_up_numbers(key, usize::from(next != champion));
                open.push((mv, stored.unwrap_or(guess.map(|number: u64| number.min(MAX_NUMBER)))));
            }
            _ => best = best.or(bounds, mover),
        }
    }
    open.reverse();
    Ok(Step::Opened(Frame { state, mover, key, best, open, limits, nodes_before }))
}

/// Like results, numbers are kept for the player to move, whose own is at index `own`.
impl Search<'_> {
    fn look_up_numbers(&self, key: Fingerprint, own: usize) -> Option<Numbers> {
        self.context.table.get_numbers(key).map(|numbers| [numbers[own], numbers[1 - own]])
    }

    fn store_numbers(&mut self, key: Fingerprint, numbers: Numbers, own: usize, nodes_before: u64) {
        self.context.table.put_numbers(
            key,
            [numbers[own], numbers[1 - own]],
            self.nodes - nodes_before,
        );
        self.count_store();
    }
}
