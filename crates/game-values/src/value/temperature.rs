//! Temperatures, from thermographs.
//!
//! A player's *wall* is that player's stop when each move is taxed `t`, as a function of `t`. It is
//! the best of the opponent's walls in the player's options, less the tax, until the two walls meet.
//! That tax is the temperature, and from there on both stay at the mean value.

use super::Value;
use crate::{Dyadic, Error, Player, Result, dyadic::BOUND};

/// Above every temperature.
const HORIZON: i128 = 2 * BOUND as i128;

/// The corners `(t, stop)` from 0 to the horizon, in units, as the wall's player counts them. Every
/// slope is 0 or −1.
type Wall = Vec<(i128, i128)>;

fn height(wall: &Wall, t: i128) -> i128 {
    let next = wall.partition_point(|corner| corner.0 < t).max(1);
    let [(start, from), (_, to)] = [wall[next - 1], wall[next]];
    from + (to - from).signum() * (t - start)
}

/// Every `t` at which either wall has a corner.
fn corners(walls: [&Wall; 2]) -> Vec<i128> {
    let mut times = Vec::from_iter(walls.into_iter().flatten().map(|corner| corner.0));
    times.sort_unstable();
    times.dedup();
    times
}

fn higher(a: Wall, b: Wall) -> Wall {
    let (mut wall, mut last_gap) = (Wall::new(), 0_i128);
    let mut push = |t: i128| {
        let stop = height(&a, t).max(height(&b, t));
        if let [.., before, last] = wall[..]
            && (before.1 == last.1) == (last.1 == stop)
        {
            wall.pop();
        }
        wall.push((t, stop));
    };
    for t in corners([&a, &b]) {
        let gap = height(&a, t) - height(&b, t);
        if gap.signum() * last_gap.signum() < 0 {
            // They have crossed, with slopes that differ by 1.
            push(t - gap.abs());
        }
        push(t);
        last_gap = gap;
    }
    wall
}

/// Stops both walls where they first meet, and returns that tax.
fn meet(walls: &mut [Wall; 2]) -> Result<i128> {
    let gap = |t| height(&walls[0], t) + height(&walls[1], t);
    let mut tax = 0;
    for t in corners(walls.each_ref()) {
        if gap(tax) > 0 && gap(t) <= 0 {
            let slope = (gap(tax) - gap(t)) / (t - tax);
            tax += (gap(tax) % slope == 0).then_some(gap(tax) / slope).ok_or(Error::Number)?;
        } else if gap(tax) > 0 {
            tax = t;
        }
    }
    for wall in walls {
        let mean = height(wall, tax);
        wall.retain(|corner| corner.0 < tax);
        wall.extend([(tax, mean), (HORIZON, mean)]);
    }
    Ok(tax)
}

impl Value {
    /// How urgent it is to move. For a number it is −1 over the denominator.
    ///
    /// # Errors
    ///
    /// [`Error::Number`] if a subgame's temperature is too fine for a [`Dyadic`].
    pub fn temperature(&self) -> Result<Dyadic> {
        self.as_number().map_or_else(|| Ok(self.mast()?.0), |number| Ok(-number.step()))
    }

    /// What each of many copies of the game is worth.
    ///
    /// # Errors
    ///
    /// As for [`Value::temperature`].
    pub fn mean(&self) -> Result<Dyadic> {
        Ok(self.mast()?.1)
    }

    /// Where the walls meet: the tax, and the stop.
    fn mast(&self) -> Result<(Dyadic, Dyadic)> {
        if let Some(name) = self.root().name {
            // A large nimber has millions of options, and none changes a wall.
            return Ok((Dyadic::default(), name.number));
        }
        let (mut all, mut mast): (Vec<[Wall; 2]>, _) = Default::default();
        for subgame in &*self.subgames {
            let mut walls = Player::BOTH.map(|player| {
                let taxed = |&option: &usize| {
                    let reply = &all[option][player.opponent().index()];
                    Wall::from_iter(reply.iter().map(|&(t, stop)| (t, -stop - t)))
                };
                let best = subgame.options[player.index()].iter().map(taxed).reduce(higher);
                let number = subgame.stops.stop(player).seen_by(player).units.into();
                best.unwrap_or_else(|| vec![(0, number), (HORIZON, number)])
            });
            let tax = meet(&mut walls)?;
            mast = (Dyadic::from_units(tax)?, Dyadic::from_units(height(&walls[0], tax))?);
            all.push(walls);
        }
        Ok(mast)
    }
}
