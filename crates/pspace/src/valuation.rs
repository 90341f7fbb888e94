//! A value and what follows from it, as a struct that serialises to the command line's JSON.

use std::fmt;

use game_values::{Dyadic, Player, Value};
use serde::{Serialize, Serializer};

use crate::Error;

/// The value of a position or a [`Sum`](crate::Sum). It displays as the report of `pspace value`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Valuation {
    /// The value, to compute with.
    #[serde(skip)]
    pub form: Value,
    /// The value in the [usual notation](Value::text).
    pub value: String,
    /// The value in [nested braces](Value::braces), unless that is too long.
    pub canonical: Option<String>,
    /// The player who wins whoever starts, or else `first` or `second`.
    pub outcome: &'static str,
    /// The names of Left and Right.
    pub players: [&'static str; 2],
    /// For each of them, a move that wins if they start.
    pub winning_moves: [Option<SumMove>; 2],
    /// The parts of the sum.
    pub parts: Vec<Part>,
    /// The depth of the canonical form.
    pub birthday: u32,
    /// The number of its different subgames.
    pub subgames: usize,
    /// The left stop and the right stop.
    #[serde(serialize_with = "each_as_text")]
    pub stops: [Dyadic; 2],
    /// The mean value; `None` only with an error.
    #[serde(serialize_with = "as_text")]
    pub mean: Option<Dyadic>,
    /// The temperature; `None` only with an error.
    #[serde(serialize_with = "as_text")]
    pub temperature: Option<Dyadic>,
    /// The atomic weight of an all-small game, which is itself a value.
    pub atomic_weight: Option<String>,
    /// Why one of the last three is missing. All that is here is still right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    /// Positions entered, table hits included, and sums of subgames.
    pub nodes: u64,
    /// Wall time.
    pub seconds: f64,
}

/// One part of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// Its game; `None` if it was given as a value.
    pub game: Option<&'static str>,
    /// Its value in the usual notation.
    pub value: String,
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SumMove {
    /// The part that it is made in, from 0.
    pub part: usize,
    /// The move, or in a part that was given as a value, the value that it leaves.
    #[serde(rename = "move")]
    pub mv: String,
}

fn as_text<S: Serializer>(number: &Option<Dyadic>, serializer: S) -> Result<S::Ok, S::Error> {
    number.map(|number| number.to_string()).serialize(serializer)
}

fn each_as_text<S: Serializer>(numbers: &[Dyadic; 2], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(numbers.iter().map(Dyadic::to_string))
}

impl Valuation {
    /// With what can be read off the form at once.
    pub(crate) fn new(
        form: Value,
        max_length: usize,
        players: [&'static str; 2],
        winning_moves: [Option<SumMove>; 2],
        parts: Vec<Part>,
    ) -> Self {
        Self {
            value: form.text(max_length),
            canonical: form.braces(max_length),
            outcome: match Player::BOTH.map(|player| form.wins_moving_first(player)) {
                [true, false] => players[0],
                [false, true] => players[1],
                [true, true] => "first",
                [false, false] => "second",
            },
            players,
            winning_moves,
            parts,
            birthday: form.birthday(),
            subgames: form.subgame_count(),
            stops: Player::BOTH.map(|player| form.stop(player)),
            mean: None,
            temperature: None,
            atomic_weight: None,
            error: None,
            nodes: 0,
            seconds: 0.0,
            form,
        }
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_sum = self.parts.len() > 1;
        for (index, Part { game, value }) in self.parts.iter().enumerate().filter(|_| is_sum) {
            writeln!(f, "Part {index} ({}): {value}", game.unwrap_or("a value"))?;
        }
        writeln!(f, "Value: {}", self.value)?;
        match self.outcome {
            "first" | "second" => writeln!(f, "Winner: the {} player", self.outcome)?,
            player => writeln!(f, "Winner: {player}, whoever starts")?,
        }
        for (player, mv) in self.players.iter().zip(&self.winning_moves) {
            let Some(SumMove { part, mv }) = mv else { continue };
            let to = if self.parts[*part].game.is_none() { "to " } else { "" };
            let place = if is_sum { format!(" in part {part}") } else { String::new() };
            writeln!(f, "Winning move for {player}: {to}{mv}{place}")?;
        }
        writeln!(f, "Birthday: {}", self.birthday)?;
        if let Some((mean, temperature)) = self.mean.zip(self.temperature)
            && !self.form.is_all_small()
        {
            let [left, right] = self.stops;
            writeln!(f, "Stops: {left} and {right}\nMean: {mean}\nTemperature: {temperature}")?;
        }
        self.atomic_weight.iter().try_for_each(|weight| writeln!(f, "Atomic weight: {weight}"))
    }
}
