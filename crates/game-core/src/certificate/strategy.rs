//! Checks a strategy of version 2, which is a depth-first walk through its positions.

use std::str::SplitAsciiWhitespace as Words;

use super::{
    Aim, Conclusion, Form, Room, Turn,
    lines::Lines,
    verify::{CheckError, Checked, flaw, require},
    words::{self, CLOSE, DOMINATED, ESCAPE, LEMMA, OPEN, OVER, SAME},
};
use crate::{Player, text::quote};

/// Checks that the lines that follow achieve `aim`, and returns the lemmas that they rely on.
pub(super) fn check<F: Form>(
    form: &F,
    aim: Aim,
    lines: &mut Lines<'_>,
) -> Checked<Vec<&'static str>> {
    let (numbered, open, room, lemmas) = (Vec::new(), Vec::new(), Room::default(), Vec::new());
    let mut walk = Walk { form, aim, numbered, open, room, lemmas };
    walk.follow(form.start(), lines.next()?.split_ascii_whitespace())?;
    while !walk.open.is_empty() {
        walk.line_of_block(lines.next()?.split_ascii_whitespace())?;
    }
    Ok([F::ASSUMES, &walk.lemmas].concat())
}

/// A position whose moves are being listed.
struct Block<F: Form> {
    number: usize,
    position: F::Position,
    mover: Player,
    /// Its legal moves, of which the first `listed` have had their lines.
    moves: Vec<F::Move>,
    listed: usize,
}

struct Walk<'a, F: Form> {
    form: &'a F,
    aim: Aim,
    /// Every position that has had a block. Those that are not `open` are proved.
    numbered: Vec<F::Kept>,
    open: Vec<Block<F>>,
    room: Room,
    lemmas: Vec<&'static str>,
}

impl<F: Form> Walk<'_, F> {
    /// Checks a line that takes one move of the innermost block, or closes that block.
    fn line_of_block(&mut self, mut words: Words<'_>) -> Checked<()> {
        let (Some(block), Some(word)) = (self.open.last_mut(), words.next()) else {
            return Err(flaw("the strategy stops before the game does"));
        };
        if word == CLOSE {
            return self.close().and_then(|()| at_end(words));
        }
        let (form, Block { position, moves, listed, .. }) = (self.form, block);
        let place = *listed + find_move(form, position, &moves[*listed..], word)?;
        let mv = moves[place];
        moves.swap(*listed, place);
        *listed += 1;

        let Some(other) = words.clone().next().and_then(|word| word.strip_prefix(DOMINATED)) else {
            let next = form.play(position, mv);
            return self.follow(next, words);
        };
        let better = moves[find_move(form, position, &moves[..*listed - 1], other)?];
        let lemma = F::DOMINATION.filter(|_| form.dominates(position, better, mv));
        self.rely_on(lemma.ok_or_else(|| flaw("that reply does not dominate this one"))?);
        words.next();
        at_end(words)
    }

    /// The owner needs one move. The opponent's must all be listed, but for those that end the game
    /// as claimed.
    fn close(&mut self) -> Checked<()> {
        let Some(Block { position, mover, moves, listed, .. }) = self.open.pop() else {
            return Ok(());
        };
        if mover == self.aim.owner {
            return require(listed > 0, "the strategy has no move here");
        }
        let is_harmless = |&mv: &_| self.aim.is_met(self.form.turn(&self.form.play(&position, mv)));
        let missed = moves[listed..].iter().find(|mv| !is_harmless(mv));
        missed.map_or(Ok(()), |&mv| Err(unanswered(self.form, &position, mv)))
    }

    /// Checks the steps that lead from `position` to one that is proved, or to a new block.
    fn follow(&mut self, mut position: F::Position, mut words: Words<'_>) -> Checked<()> {
        loop {
            let word =
                words.next().ok_or_else(|| flaw("the strategy stops before the game does"))?;
            let turn = self.form.turn(&position);
            if word == OVER {
                require(self.aim.is_met(turn), "the game does not end here as claimed")?;
                break;
            }
            let Turn::Of(mover) = turn else { return Err(flaw("the game is already over here")) };
            if word == OPEN {
                self.open(position, mover)?;
                break;
            } else if let Some(number) = word.strip_prefix(SAME) {
                self.compare(&position, number)?;
                break;
            } else if let Some(citation) = word.strip_prefix(LEMMA) {
                match self.cite(&position, citation)? {
                    Conclusion::Won => break,
                    Conclusion::ReducesTo(next) => position = next,
                }
            } else {
                require(mover == self.aim.owner, "the opponent's moves belong in a block")?;
                let moves = self.form.moves(&position);
                let mv = moves[find_move(self.form, &position, &moves, word)?];
                position = self.form.play(&position, mv);
            }
        }
        at_end(words)
    }

    fn open(&mut self, position: F::Position, mover: Player) -> Checked<()> {
        let (kept, moves) = (self.form.keep(&position), self.form.moves(&position));
        self.room.take(F::bytes(&kept))?;
        self.open.push(Block { number: self.numbered.len(), position, mover, moves, listed: 0 });
        self.numbered.push(kept);
        Ok(())
    }

    fn compare(&self, position: &F::Position, number: &str) -> Checked<()> {
        let number = number.parse::<usize>().ok().filter(|&number| number < self.numbered.len());
        let number = number.ok_or_else(|| flaw("no position has that number"))?;
        let is_same = self.numbered[number] == self.form.keep(position);
        require(is_same, "the position with that number is a different one")?;
        let is_open = self.open.binary_search_by_key(&number, |block| block.number).is_ok();
        require(!is_open || self.aim.allows_repetition(), "the strategy goes in a circle")
    }

    fn cite(&mut self, position: &F::Position, citation: &str) -> Checked<Conclusion<F::Position>> {
        let is_cited = |name: &&&str| name.as_bytes().first() == citation.as_bytes().first();
        let lemma =
            F::LEMMAS.iter().find(is_cited).ok_or_else(|| flaw("there is no such lemma"))?;
        let (initial, digits) = (citation.as_bytes()[0], &citation.as_bytes()[1..]);
        let mut witness = [0; 64];
        let witness = witness.get_mut(..digits.len()).ok_or_else(|| flaw("too long a witness"))?;
        for (number, &digit) in witness.iter_mut().zip(digits) {
            *number = words::number(digit).ok_or_else(|| flaw("a witness is made of digits"))?;
        }
        self.rely_on(lemma);
        let conclusion = self.form.cite(position, self.aim.owner, initial, witness);
        conclusion.ok_or_else(|| flaw(format!("the lemma `{lemma}` does not apply here")))
    }

    fn rely_on(&mut self, lemma: &'static str) {
        if !self.lemmas.contains(&lemma) {
            self.lemmas.push(lemma);
        }
    }
}

/// The place in `moves` of the one that `word` names.
fn find_move<F: Form>(
    form: &F,
    position: &F::Position,
    moves: &[F::Move],
    word: &str,
) -> Checked<usize> {
    let name = word.strip_prefix(ESCAPE).or((!words::is_marked(word)).then_some(word));
    let mv = name.and_then(|name| form.read_move(position, name));
    let place = moves.iter().position(|&other| Some(other) == mv);
    place.ok_or_else(|| flaw(format!("{} is illegal here, or out of place", quote(word))))
}

fn at_end(mut words: Words<'_>) -> Checked<()> {
    require(words.next().is_none(), "the line goes on after its last step")
}

pub(super) fn unanswered<F: Form>(form: &F, position: &F::Position, mv: F::Move) -> CheckError {
    let mut name = String::new();
    form.write_move(position, mv, &mut name);
    flaw(format!("the reply {} is not answered", quote(&name)))
}
