//! One item of a census.

use crate::digest::Digest;

/// A name for the table, and whatever the census's job needs to make the game.
#[derive(Clone, Debug)]
pub struct Instance<T> {
    pub(crate) name: String,
    pub(crate) data: Result<T, String>,
    pub(crate) content: Option<Digest>,
}

impl<T> Instance<T> {
    /// An instance that its name identifies.
    pub fn new(name: impl Into<String>, data: T) -> Self {
        Self { name: name.into(), data: Ok(data), content: None }
    }

    /// An instance that could not be read. Its row gives the `cause`.
    pub fn bad(name: impl Into<String>, cause: impl ToString) -> Self {
        Self { name: name.into(), data: Err(cause.to_string()), content: None }
    }

    /// Says what the name stands for, such as a file's bytes, so that a journal notices a change.
    #[must_use]
    pub fn with_content(self, content: &[u8]) -> Self {
        Self { content: Some(Digest::of([content])), ..self }
    }

    /// The same instance with other data.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Instance<U> {
        Instance { name: self.name, data: self.data.map(convert), content: self.content }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }
}
