//! Writes one strategy, depth first, and remembers only the positions that it has numbered.

use std::{
    collections::HashMap,
    fmt::{self, Write},
};

use ahash::RandomState;

use super::{
    Adviser, Aim, Conclusion, Form, Room, Turn,
    words::{self, CLOSE, DOMINATED, ESCAPE, LEMMA, OPEN, OVER, SAME},
};
use crate::{
    Error, Interrupt,
    search::{Context, Reason},
};

const BUFFER_BYTES: usize = 1 << 16;

pub(super) type Sink<'a> = dyn FnMut(&str) -> Result<(), Error> + 'a;

/// A strategy that is about to be written, as [`Guide::prove`](crate::Guide::prove) sees it.
pub struct ProofWriter<'a> {
    aim: Aim,
    owner_name: &'static str,
    context: Context<'a>,
    out: &'a mut Sink<'a>,
    pub(super) positions: usize,
    pub(super) bytes: u64,
}

impl<'a> ProofWriter<'a> {
    pub(super) fn new(
        aim: Aim,
        owner_name: &'static str,
        context: Context<'a>,
        out: &'a mut Sink<'a>,
    ) -> Self {
        Self { aim, owner_name, context, out, positions: 0, bytes: 0 }
    }

    /// Writes the strategy in `form`. Call it at most once.
    ///
    /// `extend` gets each [`Line`] at a position that the owner wins and that is not over. It adds
    /// the owner's moves and lemmas, with at least one move if it is the owner's turn and no lemma
    /// changes that. The position where it stops is then numbered, or found among those that are.
    ///
    /// # Errors
    ///
    /// As for [`Solver::write_certificate`](crate::Solver::write_certificate).
    pub fn strategy<F: Form>(
        &mut self,
        form: &F,
        mut extend: impl FnMut(&mut Line<'_, F>, &mut Adviser<'a>) -> Result<(), Interrupt>,
    ) -> Result<(), Error> {
        let mut adviser = Adviser::new(self.context);
        let walk = Walk {
            form,
            aim: self.aim,
            text: format!("strategy {} {}\n", self.owner_name, F::NAME),
            numbers: HashMap::with_hasher(RandomState::with_seeds(0, 1, 2, 3)),
            count: 0,
            open: Vec::new(),
            room: Room::default(),
        };
        let mut line = Line { walk, position: form.start(), is_won: false };
        loop {
            adviser.search.count_node().map_err(failure)?;
            if let Turn::Of(_) = line.turn() {
                extend(&mut line, &mut adviser).map_err(failure)?;
            }
            let Line { mut walk, position, is_won } = line;
            if !is_won {
                walk.end_line(position)?;
            }
            let next = walk.begin_line();
            if walk.text.len() >= BUFFER_BYTES || next.is_none() {
                (self.out)(&walk.text)?;
                self.bytes += walk.text.len() as u64;
                walk.text.clear();
            }
            self.positions = walk.count;
            let Some(position) = next else { return Ok(()) };
            line = Line { walk, position, is_won: false };
        }
    }
}

/// A search with no other thread and no allowance stops only for an error, or at a cycle, which a
/// form with lemmas must not have.
fn failure(interrupt: Interrupt) -> Error {
    if let Reason::Failed(error) = *interrupt.0 { error } else { Error::InconsistentGuide }
}

/// The steps from one of the opponent's moves, or from the start, to the next numbered position.
pub struct Line<'a, F: Form> {
    walk: Walk<'a, F>,
    position: F::Position,
    is_won: bool,
}

impl<F: Form> Line<'_, F> {
    /// What the strategy must achieve.
    pub fn aim(&self) -> Aim {
        self.walk.aim
    }

    /// The position that the steps so far lead to.
    pub fn position(&self) -> &F::Position {
        &self.position
    }

    /// Who is to move there. Once a lemma has given the owner the win, the game counts as over.
    pub fn turn(&self) -> Turn {
        if self.is_won {
            Turn::won_by(self.aim().owner)
        } else {
            self.walk.form.turn(&self.position)
        }
    }

    /// Adds a legal move of the owner.
    pub fn play(&mut self, mv: F::Move) {
        write_move(self.walk.form, &self.position, mv, &mut self.walk.text);
        self.walk.text.push(' ');
        self.position = self.walk.form.play(&self.position, mv);
    }

    /// Adds the lemma with this `initial` if it applies, and says whether it does.
    pub fn cite(&mut self, initial: u8, witness: &[u8]) -> bool {
        let Walk { form, aim, text, .. } = &mut self.walk;
        match form.cite(&self.position, aim.owner, initial, witness) {
            None => return false,
            Some(Conclusion::Won) => self.is_won = true,
            Some(Conclusion::ReducesTo(next)) => self.position = next,
        }
        *text += LEMMA;
        text.push(initial.into());
        text.extend(witness.iter().map(|&number| words::digit(number)));
        text.push(if self.is_won { '\n' } else { ' ' });
        true
    }

    /// Whether a line could end at `position` without a new block.
    pub fn is_proved(&self, position: &F::Position) -> bool {
        let walk = &self.walk;
        match walk.form.turn(position) {
            Turn::Of(_) => walk.proved(&walk.form.keep(position)).is_some(),
            over => walk.aim.is_met(over),
        }
    }

    /// Whether the line has come back to an open block, and may not end there.
    pub(super) fn goes_in_a_circle(&self) -> bool {
        let number = self.walk.numbers.get(&self.walk.form.keep(&self.position));
        number.is_some_and(|&number| !self.walk.may_refer_to(number))
    }
}

/// What a block still has to list.
enum Task<M> {
    OwnersMove,
    Reply(M),
    Dominated { reply: M, by: M },
}

struct Block<F: Form> {
    number: usize,
    position: F::Position,
    /// From the last to the first.
    tasks: Vec<Task<F::Move>>,
}

struct Walk<'a, F: Form> {
    form: &'a F,
    aim: Aim,
    /// What has not been passed on yet.
    text: String,
    numbers: HashMap<F::Kept, usize, RandomState>,
    count: usize,
    open: Vec<Block<F>>,
    room: Room,
}

impl<F: Form> Walk<'_, F> {
    fn may_refer_to(&self, number: usize) -> bool {
        self.aim.allows_repetition()
            || self.open.binary_search_by_key(&number, |block| block.number).is_err()
    }

    fn proved(&self, kept: &F::Kept) -> Option<usize> {
        self.numbers.get(kept).copied().filter(|&number| self.may_refer_to(number))
    }

    /// Writes all that comes before the owner's next step, and returns the position there.
    fn begin_line(&mut self) -> Option<F::Position> {
        let Self { form, aim, text, open, .. } = self;
        loop {
            let Block { position, tasks, .. } = open.last_mut()?;
            match tasks.pop() {
                Some(Task::OwnersMove) => return Some(position.clone()),
                Some(Task::Reply(reply)) => {
                    // A reply that loses at once is left out, unless another may refer to it.
                    let next = form.play(position, reply);
                    if F::DOMINATION.is_some() || !aim.is_met(form.turn(&next)) {
                        write_move(*form, position, reply, text);
                        text.push(' ');
                        return Some(next);
                    }
                }
                Some(Task::Dominated { reply, by }) => {
                    write_move(*form, position, reply, text);
                    text.extend([" ", DOMINATED]);
                    write_move(*form, position, by, text);
                    text.push('\n');
                }
                None => {
                    text.extend([CLOSE, "\n"]);
                    open.pop();
                }
            }
        }
    }

    fn end_line(&mut self, position: F::Position) -> Result<(), Error> {
        let mover = match self.form.turn(&position) {
            Turn::Of(mover) => mover,
            over if self.aim.is_met(over) => {
                self.text.extend([OVER, "\n"]);
                return Ok(());
            }
            Turn::Over(_) => return Err(Error::InconsistentGuide),
        };
        let kept = self.form.keep(&position);
        if let Some(number) = self.proved(&kept) {
            _ = writeln!(self.text, "{SAME}{number}");
            return Ok(());
        }
        self.room.take(F::bytes(&kept))?;
        self.numbers.insert(kept, self.count);
        let is_own = mover == self.aim.owner;
        let tasks = if is_own { vec![Task::OwnersMove] } else { replies(self.form, &position) };
        self.open.push(Block { number: self.count, position, tasks });
        self.count += 1;
        self.text.extend([OPEN, "\n"]);
        Ok(())
    }
}

/// The opponent's moves from the last to the first, so each follows any that it is dominated by.
fn replies<F: Form>(form: &F, position: &F::Position) -> Vec<Task<F::Move>> {
    let moves = form.moves(position);
    let (mut tasks, mut best) = (Vec::with_capacity(moves.len()), Vec::with_capacity(moves.len()));
    for reply in moves.into_iter().rev() {
        if F::DOMINATION.is_some() {
            if let Some(&by) = best.iter().find(|&&by| form.dominates(position, by, reply)) {
                tasks.push(Task::Dominated { reply, by });
                continue;
            }
            let beaten = best.extract_if(.., |&mut other| form.dominates(position, reply, other));
            tasks.extend(beaten.map(|other| Task::Dominated { reply: other, by: reply }));
        }
        best.push(reply);
    }
    tasks.extend(best.into_iter().map(Task::Reply));
    tasks
}

fn write_move<F: Form>(form: &F, position: &F::Position, mv: F::Move, text: &mut String) {
    let start = text.len();
    form.write_move(position, mv, text);
    if words::is_marked(&text[start..]) {
        text.insert_str(start, ESCAPE);
    }
}

impl fmt::Debug for ProofWriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProofWriter").field("aim", &self.aim).finish_non_exhaustive()
    }
}

impl<F: Form> fmt::Debug for Line<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Line").field("turn", &self.turn()).finish_non_exhaustive()
    }
}
