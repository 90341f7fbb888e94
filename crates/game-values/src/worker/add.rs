//! Sums: G + H = {Gᴸ + H, G + Hᴸ | Gᴿ + H, G + Hᴿ}. A number lists no options, which is right by the
//! number translation theorem.

use solver_engine::TooLarge;

use super::{Options, Worker};
use crate::{Player, Result, name::Name, store::Form};

const MAX_UPS: usize = 100_000;
/// The form of ∗n has about n² options in all.
const MAX_NIMBER: usize = 2047;

impl Worker<'_> {
    pub(crate) fn add(&mut self, a: Form, b: Form) -> Result<Form> {
        let (store, mut options) = (self.store, Options::default());
        let (mut pair, mut open) = ((a, b), Vec::new());
        loop {
            if let Some(sum) = self.known_sum(pair)? {
                let Some(next) = open.pop() else { return Ok(sum) };
                pair = next;
                continue;
            }
            let ((a, b), waiting) = (pair, open.len());
            open.push(pair);
            for (player, options) in Player::BOTH.into_iter().zip(&mut options) {
                options.clear();
                let in_a = store.record(a).options(player).map(|option| (option, b));
                for after in in_a.chain(store.record(b).options(player).map(|option| (a, option))) {
                    match self.known_sum(after)? {
                        Some(sum) => options.push(sum),
                        None => open.push(after),
                    }
                }
            }
            if open.len() == waiting + 1 {
                self.meter.node()?;
                store.sums.insert((a.min(b), a.max(b)), self.simplify(&mut options)?)?;
            }
            pair = open.pop().unwrap_or(pair);
        }
    }

    /// The sum, if it needs no look at any option.
    fn known_sum(&mut self, (a, b): (Form, Form)) -> Result<Option<Form>> {
        match [a, b].map(|form| self.store.record(form).name()) {
            [name, _] if name == Some(Name::default()) => Ok(Some(b)),
            [_, name] if name == Some(Name::default()) => Ok(Some(a)),
            [Some(a), Some(b)] => self.named(a.plus(b)?).map(Some),
            _ => Ok(self.store.sums.get(&(a.min(b), a.max(b)))),
        }
    }

    /// Builds what [`Name::of_options`] recognises, from those of its subgames that are stored.
    pub(crate) fn named(&mut self, name @ Name { number, ups, star }: Name) -> Result<Form> {
        let store = self.store;
        if let Some(form) = store.by_name.get(&name) {
            return Ok(form);
        }
        TooLarge::check("ups or downs", ups.unsigned_abs() as usize, MAX_UPS)?;
        TooLarge::check("counters in a Nim heap", star as usize, MAX_NIMBER)?;
        let intern = |options: [&[Form]; 2]| store.intern(store.stops_of(options), options);
        // Each up comes with a ∗.
        let less = |count: i32| Name {
            number,
            ups: ups - ups.signum() * count,
            star: star ^ (count & 1) as u32,
        };
        let stored =
            (1..=ups.abs()).find_map(|count| Some((count, store.by_name.get(&less(count))?)));
        let base = if stored.is_some() { 0 } else { less(ups.abs()).star };
        let mut stars = vec![store.number(number)?];
        for star in 1..=base.max(u32::from(ups != 0)) {
            let form = store.by_name.get(&Name { number, ups: 0, star });
            stars.push(form.map_or_else(|| intern([&stars, &stars]), Ok)?);
        }
        let (missing, mut form) = stored.unwrap_or((ups.abs(), stars[base as usize]));
        for _ in 0..missing {
            let own = &stars[..if form == stars[0] { 2 } else { 1 }];
            form = if ups > 0 { intern([own, &[form]]) } else { intern([&[form], own]) }?;
        }
        Ok(form)
    }

    pub(super) fn negative(&mut self, form: Form) -> Result<Form> {
        let value = self.export(form)?;
        self.import(&-value)
    }
}
