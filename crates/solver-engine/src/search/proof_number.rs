//! Depth-first proof-number search (df-pn).
//!
//! A position's *numbers* estimate how many more positions must be settled to prove that the mover
//! reaches the target, and to disprove that. The search follows the move that is cheapest to prove,
//! and turns back once another is clearly cheaper. Numbers only steer: every result comes from the
//! same bounds as in negamax.

use super::{
    Answer, History, Interrupt, Search,
    move_order::Order,
    negamax,
    null_window::{Assessment, NullWindow},
    storage::Address,
};
use crate::{
    Effort, Game, Guide, MoveList, Player, Previews, bounds::Bounds,
    transposition_table::MAX_NUMBER,
};

/// The proof number of each player, by [`Player::index`]. One's is the other's disproof number.
type Numbers = [u64; 2];

struct Frame<G: Game> {
    state: G::State,
    mover: Player,
    address: Address,
    /// The worth to the mover of the moves that are settled.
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

/// Searches until the test has its answer.
pub(super) fn run<G: Game, H: Guide<G>>(
    search: &mut Search<'_>,
    mut test: NullWindow<'_, G, H, false>,
    history: &mut History<G::Move>,
    root: &G::State,
) -> Result<Answer<G::Move>, Interrupt> {
    let mut frames: Vec<Frame<G>> = Vec::new();
    let mut step = enter(search, &mut test, history, root.clone(), [u64::MAX; 2])?;
    loop {
        let (mut frame, played) = match step {
            Step::Opened(frame) => (frame, None),
            Step::Settled(answer) => {
                let Some(mut frame) = frames.pop() else { return Ok(answer) };
                frame.best = frame.best.max(answer.bounds.seen_by(frame.mover));
                let played = frame.open.pop().map(|(mv, _)| mv);
                (frame, played)
            }
            Step::Suspended(numbers) => {
                let Some(mut frame) = frames.pop() else { unreachable!("the root has no limits") };
                frame.open.iter_mut().rev().take(1).for_each(|(_, old)| *old = numbers);
                (frame, None)
            }
        };
        let (mover, nodes) = (frame.mover, search.nodes - frame.nodes_before);
        let is_cut = frame.best.lower >= test.target(mover);
        if is_cut || frame.open.is_empty() {
            let bounds = if is_cut { Bounds::at_least(frame.best.lower) } else { frame.best };
            test.store(search, Some(frame.address), (&frame.state, 0), bounds, frame.nodes_before);
            let cut = played.filter(|_| is_cut);
            step = Step::Settled(Answer { bounds: bounds.seen_by(mover), cut });
            continue;
        }

        // The mover needs one move to succeed; the opponent needs all to fail.
        let (own, other) = (mover.index(), mover.opponent().index());
        frame.open.sort_by_key(|(_, numbers)| std::cmp::Reverse(numbers[own]));
        let (mv, cheapest) = frame.open[frame.open.len() - 1];
        let mut numbers = cheapest;
        numbers[other] = frame.open.iter().map(|(_, all)| all[other]).sum::<u64>().min(MAX_NUMBER);
        if numbers[0] >= frame.limits[0] || numbers[1] >= frame.limits[1] {
            let (table, key) = (search.context.entries, frame.address.hint());
            table.put_numbers(key, seen_by(numbers, mover), nodes);
            search.count_store();
            step = Step::Suspended(numbers);
            continue;
        }
        // Staying with a move until it costs twice the next saves much coming and going.
        let mut limits = frame.limits;
        let runner_up =
            frame.open.iter().rev().nth(1).map_or(u64::MAX, |(_, next)| 2 * next[own] + 1);
        limits[own] = limits[own].min(runner_up);
        limits[other] = (limits[other] - numbers[other]).saturating_add(cheapest[other]);

        let child = test.game.apply(&frame.state, mv);
        frames.push(frame);
        test.watch_depth(frames.iter().map(|frame| &frame.state), 0)?;
        search.count_node()?;
        step = enter(search, &mut test, history, child, limits)?;
    }
}

/// Changes between numbers by player and numbers with the mover's first, in either direction.
fn seen_by(numbers: Numbers, mover: Player) -> Numbers {
    [numbers[mover.index()], numbers[mover.opponent().index()]]
}

fn enter<G: Game, H: Guide<G>>(
    search: &mut Search<'_>,
    test: &mut NullWindow<'_, G, H, false>,
    history: &mut History<G::Move>,
    state: G::State,
    limits: Numbers,
) -> Result<Step<G>, Interrupt> {
    let NullWindow { game, guide, states, question, .. } = *test;
    let settled = |bounds, cut| Ok(Step::Settled(Answer { bounds, cut }));
    let mover = match test.assess(&state, 0) {
        Assessment::Open(mover) => mover,
        Assessment::Settled(bounds) => return settled(bounds, None),
    };
    if test.effort(&state) == Effort::Trivial {
        let test = NullWindow::<G, H, false>::new(search, game, guide, states, question);
        return negamax::run(search, test, history, &state).map(Step::Settled);
    }
    let (address, target, nodes_before) = (test.address(&state), test.target(mover), search.nodes);
    let [known, _] = test.look_up(search, address, &state, 0);
    if known.settle(target) {
        search.table_hits += 1;
        return settled(known.seen_by(mover), None);
    }

    let (table, mut moves) = (search.context.entries, MoveList::new());
    let mut previews = Previews::new(table, test.empty_key.clone());
    let mut best = Bounds::WORST;
    let found = if let Some(bounds) = test.hand_over(search, &state, mover, 0)? {
        Some((None, bounds))
    } else {
        best = test.list_moves(&state, mover, 0, &mut moves);
        test.preview_by_playing(
            search,
            (&state, mover, 0),
            &moves,
            (Effort::Heavy, Order::Rules),
            &mut previews,
        )?;
        search.nodes += previews.list.len() as u64;
        previews.find(mover, target).map(|(mv, bounds)| (Some(mv), Bounds::at_least(bounds.lower)))
    };
    if let Some((cut, bounds)) = found {
        test.store(search, Some(address), (&state, 0), bounds, nodes_before);
        return settled(bounds.seen_by(mover), cut);
    }
    let best = best.max(previews.drop_known(target));
    let open = (1..).zip(&previews.list).map(|(rank, preview)| {
        let child = game.apply(&state, preview.mv);
        let key = preview.key().unwrap_or_else(|| test.address(&child).hint());
        let stored = table.get_numbers(key).zip(game.status(&child).mover());
        // A move never tried looks dearer the later the guide lists it.
        let guess = ([MAX_NUMBER.min(rank * rank), 1], mover);
        let (numbers, viewer) = stored.unwrap_or(guess);
        (preview.mv, seen_by(numbers, viewer))
    });
    let mut open = Vec::from_iter(open);
    open.reverse();
    Ok(Step::Opened(Frame { state, mover, address, best, open, limits, nodes_before }))
}
