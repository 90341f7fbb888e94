//! A canonical form that stands by itself, and what can be read off it.

mod temperature;
mod write;

use std::{
    cmp::Ordering,
    ops::{Add, Neg, Sub},
    str::FromStr,
    sync::Arc,
};

use crate::{Calculator, Dyadic, Error, Player, Result, name::Name, stops::Stops};

/// The value of a short game, in canonical form. The default is 0.
///
/// Values are equal exactly if the games are, and `partial_cmp` gives `None` for games that are
/// confused. `+`, `-` and `parse` give a `Result`, since they use a new [`Calculator`] with its default
/// memory; use one of your own to set limits. A value is cheap to clone, and displays as
/// [`Value::text`] with [`Value::DEFAULT_LENGTH`].
///
/// See [the crate's example](crate).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// Each after its options, in an order that depends on the value alone. The last is the game.
    pub(crate) subgames: Arc<[Subgame]>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Subgame {
    pub name: Option<Name>,
    /// Each player's, as indices. A number lists none.
    pub options: [Vec<usize>; 2],
    pub stops: Stops,
}

impl Subgame {
    fn all_options(&self) -> impl Iterator<Item = usize> {
        self.options.iter().flatten().copied()
    }

    fn number(&self) -> Option<Dyadic> {
        self.stops.is_number().then(|| self.stops.stop(Player::First))
    }

    fn renumber(&mut self, numbers: &[usize]) {
        for options in &mut self.options {
            options.iter_mut().for_each(|option| *option = numbers[*option]);
            options.sort_unstable();
        }
    }
}

/// The birthday of each of `subgames`.
fn birthdays(subgames: &[Subgame]) -> Vec<u32> {
    let mut days = Vec::with_capacity(subgames.len());
    for subgame in subgames {
        let day = subgame.all_options().map(|option| days[option] + 1).max();
        days.push(day.unwrap_or_else(|| subgame.stops.stop(Player::First).birthday()));
    }
    days
}

impl Value {
    /// From subgames in any order that has each after its options. They are sorted by birthday, and
    /// then by what they hold.
    pub(crate) fn new(subgames: Vec<Subgame>) -> Self {
        let (days, mut numbers) = (birthdays(&subgames), vec![0; subgames.len()]);
        let mut sorted = Vec::from_iter(subgames.into_iter().zip(0..));
        sorted.sort_unstable_by_key(|&(_, old)| days[old]);
        let mut new = 0..;
        for peers in sorted.chunk_by_mut(|a, b| days[a.1] == days[b.1]) {
            peers.iter_mut().for_each(|(subgame, _)| subgame.renumber(&numbers));
            peers.sort_unstable();
            peers.iter().zip(&mut new).for_each(|(&(_, old), new)| numbers[old] = new);
        }
        Self { subgames: sorted.into_iter().map(|(subgame, _)| subgame).collect() }
    }

    /// The nimber ∗`heap`, which is the value of a Nim heap.
    ///
    /// # Errors
    ///
    /// If `heap` is more than 2,047.
    pub fn nimber(heap: u32) -> Result<Self> {
        Calculator::new().form(|worker| worker.named(Name { star: heap, ..Name::default() }))
    }

    fn root(&self) -> &Subgame {
        &self.subgames[self.subgames.len() - 1]
    }

    /// A player's options in the canonical form, the earliest born first.
    pub fn options(&self, player: Player) -> Vec<Self> {
        (0..).map_while(|place| self.option(player, place)).collect()
    }

    /// The one at `place` among those [options](Value::options), without building the others.
    pub fn option(&self, player: Player, place: usize) -> Option<Self> {
        match self.as_number() {
            Some(number) => number.option(player).filter(|_| place == 0).map(Self::from),
            None => self.root().options[player.index()].get(place).map(|&i| self.subgame(i)),
        }
    }

    fn subgame(&self, root: usize) -> Self {
        let mut is_kept = vec![false; root + 1];
        is_kept[root] = true;
        for index in (0..=root).rev() {
            if is_kept[index] {
                self.subgames[index].all_options().for_each(|option| is_kept[option] = true);
            }
        }
        let (mut kept, mut numbers) = (Vec::new(), vec![0; root + 1]);
        for index in (0..=root).filter(|&index| is_kept[index]) {
            let mut subgame = self.subgames[index].clone();
            subgame.renumber(&numbers);
            numbers[index] = kept.len();
            kept.push(subgame);
        }
        Self { subgames: kept.into() }
    }

    /// The number that it equals, if any.
    pub fn as_number(&self) -> Option<Dyadic> {
        self.root().number()
    }

    /// The `n` for which it is ∗`n`, if any.
    pub fn as_nimber(&self) -> Option<u32> {
        self.as_number_up_star().filter(|&(x, ups, _)| x.units == 0 && ups == 0).map(|name| name.2)
    }

    /// The `(x, k, n)` for which it is `x` + `k`·↑ + ∗`n`, if any.
    pub fn as_number_up_star(&self) -> Option<(Dyadic, i32, u32)> {
        self.root().name.map(|Name { number, ups, star }| (number, ups, star))
    }

    /// Whether in every subgame either both players can move or neither can.
    pub fn is_all_small(&self) -> bool {
        self.subgames.iter().filter_map(Subgame::number).all(|number| number.units == 0)
    }

    /// Whether `player` wins by starting.
    pub fn wins_moving_first(&self, player: Player) -> bool {
        self.root().stops.wins_moving_first(player)
    }

    /// The number that best play reaches if `player` starts.
    pub fn stop(&self, player: Player) -> Dyadic {
        self.root().stops.stop(player)
    }

    /// The depth of the canonical form.
    pub fn birthday(&self) -> u32 {
        birthdays(&self.subgames)[self.subgames.len() - 1]
    }

    /// How many different subgames the canonical form has, itself included. Those within a number
    /// are not counted.
    pub fn subgame_count(&self) -> usize {
        self.subgames.len()
    }
}

impl Default for Value {
    fn default() -> Self {
        Dyadic::default().into()
    }
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Self {
        let (name, stops) = (Some(Name::of_number(number)), Stops::of_number(number));
        Self { subgames: [Subgame { name, options: Default::default(), stops }].into() }
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Calculator::new().read(text)
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        let negative = |Subgame { name, options: [left, right], stops }| Subgame {
            name: name.map(Neg::neg),
            options: [right, left],
            stops: Stops([stops.0[1], stops.0[0]]),
        };
        Value::new(self.subgames.iter().cloned().map(negative).collect())
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

macro_rules! arithmetic {
    ($($left:ty),*) => {$(
        impl Add<&Value> for $left {
            type Output = Result<Value>;

            fn add(self, other: &Value) -> Result<Value> {
                Calculator::new().sum(&[self.clone(), other.clone()])
            }
        }

        impl Sub<&Value> for $left {
            type Output = Result<Value>;

            fn sub(self, other: &Value) -> Result<Value> {
                self.add(&-other)
            }
        }
    )*};
}
arithmetic!(Value, &Value);

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        // A comparison makes no new form, so it needs no limit.
        let order = Calculator::new().memory(usize::MAX).compare(self, other);
        order.expect("the system has memory for a copy of two values")
    }
}
