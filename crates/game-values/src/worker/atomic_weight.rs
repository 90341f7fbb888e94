//! Atomic weights, by the calculus of *Winning Ways*.
//!
//! The weight w(G) is {w(Gᴸ) − 2 | w(Gᴿ) + 2}, unless that is an integer. Then G is compared with a
//! nimber beyond all those in its form. If they are confused the weight is 0. Otherwise it is the
//! integer that fits between those options and is best for the player whom G favours.

use super::{Options, Worker};
use crate::{Dyadic, Player, Result, Value, dyadic::ONE, name::Name, store::Form};

impl Worker<'_> {
    /// The value must be all-small.
    pub(crate) fn atomic_weight(&mut self, value: &Value) -> Result<Form> {
        let store = self.store;
        let integer = |n: i64| store.number(Dyadic::new(n, 1)?);
        let stars = value.subgames.iter().filter_map(|subgame| Some(subgame.name?.star));
        let (beyond, mut far_star) = (stars.max().unwrap_or(0) + 1, None);
        let (mut weights, mut options) = (Vec::new(), Options::default());
        for (subgame, form) in value.subgames.iter().zip(self.import_subgames(value)?) {
            if let Some(name) = subgame.name {
                weights.push(integer(name.ups.into())?);
                continue;
            }
            for (side, shift) in [-2, 2].into_iter().enumerate() {
                let shifted = |&option: &usize| self.add(weights[option], integer(shift)?);
                options[side] = subgame.options[side].iter().map(shifted).collect::<Result<_>>()?;
            }
            let bounds = store.stops_of([&options[0], &options[1]]);
            if !(bounds.is_number() && bounds.number()?.denominator() == 1) {
                weights.push(self.simplify(&mut options)?);
                continue;
            }
            let star = Name { star: beyond, ..Name::default() };
            let star = *far_star.insert(far_star.map_or_else(|| self.named(star), Ok)?);
            let mut weight = 0;
            for (player, sign) in Player::BOTH.into_iter().zip([1, -1]) {
                if self.prefers(player, form, star)? {
                    weight = sign * (-bounds.0[player.opponent().index()]).div_euclid(4 * ONE);
                }
            }
            weights.push(integer(weight)?);
        }
        Ok(weights[weights.len() - 1])
    }
}
