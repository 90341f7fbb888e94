//! Standard instances, described as data so that every face can offer them.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use solver_engine::text::quote;

use crate::{Error, Result};

type Text = &'static str;

/// A way to write standard instances of a game, such as `checkerboard`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    /// Its name, which no other generator in the catalog has.
    pub name: Text,
    /// The game of its instances, once a catalog lists it.
    pub game: Text,
    /// A second name.
    pub alias: Option<Text>,
    /// What it writes, in one line.
    pub about: Text,
    /// Arguments for an example on the command line.
    pub example: Option<Text>,
    /// What it takes.
    pub parameters: Vec<Parameter>,
    pub(crate) write: fn(&Arguments) -> Result<String>,
}

/// One parameter of a [`Generator`].
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its name, in lower case.
    pub name: Text,
    /// What it means, in one line.
    pub help: Text,
    /// Whether it must be given.
    pub kind: ParameterKind,
    /// What help calls its value, if not by its name.
    pub value_name: Option<Text>,
    /// Says why a text is no value of it.
    pub check: fn(&str) -> Result<(), String>,
}

/// Whether a [`Parameter`] must be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParameterKind {
    /// It must.
    Required,
    /// It need not, and may have a default.
    Optional(Option<Text>),
    /// It is `true`, or by default `false`.
    Flag,
}

impl Generator {
    /// A generator that has no parameters yet. `write` gives an instance in the game's text format.
    pub fn new(name: Text, about: Text, write: fn(&Arguments) -> Result<String>) -> Self {
        Self { name, game: "", alias: None, about, example: None, parameters: Vec::new(), write }
    }

    /// Adds a parameter of type `T` that must be given.
    pub fn required<T: FromStr<Err: Display>>(self, name: Text, help: Text) -> Self {
        self.with::<T>(name, help, ParameterKind::Required)
    }

    /// Adds a parameter of type `T` that need not be given.
    pub fn optional<T: FromStr<Err: Display>>(
        self,
        name: Text,
        default: impl Into<Option<Text>>,
        help: Text,
    ) -> Self {
        self.with::<T>(name, help, ParameterKind::Optional(default.into()))
    }

    /// Adds a parameter of type `bool`.
    pub fn flag(self, name: Text, help: Text) -> Self {
        self.with::<bool>(name, help, ParameterKind::Flag)
    }

    /// Says what help calls the value of the last parameter added.
    pub fn value_name(mut self, name: Text) -> Self {
        self.parameters.last_mut().into_iter().for_each(|last| last.value_name = Some(name));
        self
    }

    fn with<T: FromStr<Err: Display>>(
        mut self,
        name: Text,
        help: Text,
        kind: ParameterKind,
    ) -> Self {
        let check = |text: &str| text.parse::<T>().map(drop).map_err(|error| error.to_string());
        self.parameters.push(Parameter { name, help, kind, value_name: None, check });
        self
    }

    pub(crate) fn run(&self, given: &[(&str, &str)]) -> Result<String> {
        let default = |parameter: &Parameter| match parameter.kind {
            ParameterKind::Required => None,
            ParameterKind::Optional(default) => Some((parameter.name, default?.to_owned())),
            ParameterKind::Flag => Some((parameter.name, false.to_string())),
        };
        let mut values = BTreeMap::from_iter(self.parameters.iter().filter_map(default));
        for &(name, value) in given {
            let unknown =
                || Error::Usage(format!("{} has no parameter {}", self.name, quote(name)));
            let parameter = self.parameters.iter().find(|p| p.name == name).ok_or_else(unknown)?;
            (parameter.check)(value).map_err(|cause| Error::Usage(format!("{name}: {cause}")))?;
            values.insert(parameter.name, value.to_owned());
        }
        (self.write)(&Arguments(values))
    }
}

/// The values of a generator's parameters, defaults included.
#[derive(Clone, Debug)]
pub struct Arguments(BTreeMap<Text, String>);

impl Arguments {
    /// The value of a parameter, which was declared with the type `T`.
    ///
    /// # Errors
    ///
    /// If it was not given and has no default.
    pub fn get<T: FromStr>(&self, name: &str) -> Result<T> {
        let value = self.0.get(name).and_then(|text| text.parse().ok());
        value.ok_or_else(|| Error::Usage(format!("the parameter {} is needed", quote(name))))
    }
}

/// The text of an instance, if its crate has built it.
pub(crate) fn written(
    instance: Result<impl Display, impl std::error::Error + Send + Sync + 'static>,
) -> Result<String> {
    Ok(instance.map_err(Error::instance)?.to_string())
}
