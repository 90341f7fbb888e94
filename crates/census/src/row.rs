//! What a census found out about one instance.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use crate::journal::Digest;

/// One cell of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A word, such as a winner's name.
    Text(Cow<'static, str>),
    /// A number, such as a Grundy value.
    Number(u64),
}

impl From<&'static str> for Value {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// A [`Value`] in JSON. It is apart so that serde stays out of the public interface.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Json", into = "Json")]
pub(crate) struct Cell(pub Value);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Json {
    Text(Cow<'static, str>),
    Number(u64),
}

impl From<Json> for Cell {
    fn from(json: Json) -> Self {
        Self(match json {
            Json::Text(text) => Value::Text(text),
            Json::Number(number) => Value::Number(number),
        })
    }
}

impl From<Cell> for Json {
    fn from(cell: Cell) -> Self {
        match cell.0 {
            Value::Text(text) => Self::Text(text),
            Value::Number(number) => Self::Number(number),
        }
    }
}

/// A row as a line of a journal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RowRecord {
    pub input: Digest,
    pub index: u64,
    pub instance: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Digest>,
    pub values: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub over_budget: bool,
    pub nodes: u64,
    pub microseconds: u64,
}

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
        self.0.values.get(column).map(|cell| &cell.0)
    }

    /// Why values are missing.
    pub fn error(&self) -> Option<&str> {
        self.0.error.as_deref()
    }

    /// Whether the error is a budget that ran out, so that a longer run might answer.
    pub fn is_over_budget(&self) -> bool {
        self.0.over_budget
    }

    /// The nodes searched. They depend on what the table held, so they vary from run to run.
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
