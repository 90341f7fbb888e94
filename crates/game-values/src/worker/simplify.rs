//! The canonical form of a game whose options are canonical.
//!
//! Numbers are found first, from the stops. In any other game G, if a number x ≤ G then some Gᴸ ≥ x,
//! by the number avoidance theorem. So whatever a number's own options would add or reverse is
//! dominated anyway, and numbers can go without options.

use super::{Options, Worker, compare::DRAFT};
use crate::{Player, Result, store::Form};

fn sides(options: &Options) -> [&[Form]; 2] {
    [&options[0], &options[1]]
}

impl Worker<'_> {
    /// The game with these `options`, which are used as scratch space.
    pub(crate) fn simplify(&mut self, options: &mut Options) -> Result<Form> {
        let stops = self.store.stops_of(sides(options));
        if stops.is_number() {
            return self.store.number(stops.number()?);
        }
        for player in Player::BOTH {
            self.drop_dominated(player, &mut options[player.index()])?;
        }
        if let Some(form) = self.store.find(stops, sides(options)) {
            return Ok(form);
        }
        self.comparer.set_draft(stops, sides(options));
        for player in Player::BOTH {
            if self.bypass_reversible(player, &mut options[player.index()])? {
                self.drop_dominated(player, &mut options[player.index()])?;
            }
        }
        self.store.intern(stops, sides(options))
    }

    /// Leaves the best options, sorted.
    fn drop_dominated(&mut self, player: Player, options: &mut Vec<Form>) -> Result<()> {
        options.sort_unstable();
        options.dedup();
        let mut kept = 0;
        'options: for next in 0..options.len() {
            self.meter.step()?;
            let option = options[next];
            for &other in &options[..kept] {
                if self.prefers(player, other, option)? {
                    continue 'options;
                }
            }
            for earlier in 0..std::mem::take(&mut kept) {
                options[kept] = options[earlier];
                kept += usize::from(!self.prefers(player, option, options[earlier])?);
            }
            options[kept] = option;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// Where the opponent can answer an option with something no better for `player` than the draft,
    /// puts the player's options from there in its place. Returns whether there was any.
    fn bypass_reversible(&mut self, player: Player, options: &mut Vec<Form>) -> Result<bool> {
        let (store, mut has_changed) = (self.store, false);
        self.seen.clear();
        self.seen.append(options);
        'options: for next in 0.. {
            let Some(&option) = self.seen.get(next) else { break };
            for reply in store.record(option).options(player.opponent()) {
                if self.prefers(player, DRAFT, reply)? {
                    for instead in store.record(reply).options(player) {
                        if !self.seen.contains(&instead) {
                            self.seen.push(instead);
                        }
                    }
                    has_changed = true;
                    continue 'options;
                }
            }
            options.push(option);
        }
        Ok(has_changed)
    }
}
