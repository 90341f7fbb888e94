//! What a census found out about one instance.

use crate::{Value, entry::RowRecord};

/// One instance's line of the table.
#[derive(Clone, Debug)]
pub struct Row(pub(crate) RowRecord);

impl Row {
    /// The instance's place in the whole input, from 0.
    pub fn index(&self) -> u64 {
        self.0.index
    }

    /// The instance's name.
    pub fn instance(&self) -> &str {
        &self.0.instance
    }

    /// The value in a column, counted from 0, unless an error came first.
    pub fn value(&self, column: usize) -> Option<&Value> {
        self.0.values.get(column)
    }

    /// Why values are missing.
    pub fn error(&self) -> Option<&str> {
        self.0.error.as_deref()
    }

    /// Whether the error is a budget that ran out, so that a longer run might answer.
    pub fn is_over_budget(&self) -> bool {
        self.0.over_budget
    }

    /// The nodes searched. They depend on what the transposition table held, so they vary.
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// The wall time of the searches.
    pub fn elapsed(&self) -> std::time::Duration {
        std::time::Duration::from_micros(self.0.microseconds)
    }

    /// The row as a result line for [`record`](crate::record), with its line break.
    pub fn result_line(&self) -> String {
        crate::journal::line(&self.0)
    }
}
