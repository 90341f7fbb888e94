//! One thread's arithmetic on stored forms. Depth costs no call stack, but for nesting in a text.

mod add;
mod atomic_weight;
mod compare;
mod meter;
mod read;
mod simplify;

use std::collections::BTreeSet;

use solver_engine::BudgetTracker;

use crate::{
    Player, Result, Value,
    store::{Form, Store},
    value::Subgame,
};
use compare::Comparer;
use meter::Meter;

/// Each player's options.
pub(crate) type Options = [Vec<Form>; 2];

pub(crate) struct Worker<'a> {
    pub store: &'a Store,
    pub meter: Meter<'a>,
    comparer: Comparer,
    /// Scratch space, so that simplifying a form allocates nothing.
    seen: Vec<Form>,
}

impl<'a> Worker<'a> {
    /// One of `threads` workers.
    pub(crate) fn new(store: &'a Store, tracker: &'a BudgetTracker, threads: usize) -> Self {
        let comparer = Comparer::new(&store.memory, threads);
        Self { store, meter: Meter::new(tracker), comparer, seen: Vec::new() }
    }

    /// Stores each of a value's subgames, and gives their forms in its order.
    fn import_subgames(&mut self, value: &Value) -> Result<Vec<Form>> {
        let mut forms = Vec::with_capacity(value.subgames.len());
        for Subgame { options, stops, .. } in &*value.subgames {
            self.meter.step()?;
            let [left, right] = options.each_ref().map(|side| {
                let mut side = Vec::from_iter(side.iter().map(|&option| forms[option]));
                side.sort_unstable();
                side
            });
            forms.push(self.store.intern(*stops, [&left, &right])?);
        }
        Ok(forms)
    }

    pub(crate) fn import(&mut self, value: &Value) -> Result<Form> {
        Ok(self.import_subgames(value)?[value.subgames.len() - 1])
    }

    /// The forms of [`Value::options`]. Storing each apart would repeat the subgames that they share.
    pub(crate) fn import_options(&mut self, value: &Value, player: Player) -> Result<Vec<Form>> {
        if let Some(number) = value.as_number() {
            return number.option(player).into_iter().map(|it| self.store.number(it)).collect();
        }
        let forms = self.import_subgames(value)?;
        let options = &value.subgames[forms.len() - 1].options[player.index()];
        Ok(options.iter().map(|&option| forms[option]).collect())
    }

    pub(crate) fn export(&mut self, form: Form) -> Result<Value> {
        let (mut found, mut open) = (BTreeSet::from([form]), vec![form]);
        let share = self.store.memory.another();
        while let Some(form) = open.pop() {
            self.meter.step()?;
            // Sorting the subgames copies them.
            share.take(3 * size_of::<Subgame>())?;
            for options in Player::BOTH.map(|player| self.store.record(form).options(player)) {
                share.take(options.len() * size_of::<usize>())?;
                open.extend(options.filter(|&option| found.insert(option)));
            }
        }
        let forms = Vec::from_iter(found);
        let subgame = |&form| {
            let (record, index) =
                (self.store.record(form), |it| forms.partition_point(|&f| f < it));
            let options = Player::BOTH.map(|player| record.options(player).map(index).collect());
            Subgame { name: record.name(), options, stops: record.stops() }
        };
        Ok(Value::new(forms.iter().map(subgame).collect()))
    }
}
