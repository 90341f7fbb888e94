//! Positions: reading, playing, solving and drawing them.

use std::path::PathBuf;

use pspace::{Error, ParameterKind, ReadOptions, ReduceOptions, SolveOptions, files};
use pyo3::prelude::*;

use crate::{
    CATALOG,
    error::{Result, unraised},
    json, output,
    picture::Picture,
    reduction::Reduced,
    search::Search,
};

/// `first`, `k`, `format` and `misere`.
#[derive(FromPyObject)]
pub(crate) struct Reading(Option<String>, Option<String>, Option<String>, bool);

impl From<Reading> for ReadOptions {
    fn from(Reading(first, k, format, misere): Reading) -> Self {
        let mut options = Self::default();
        (options.first, options.k, options.format, options.misere) = (first, k, format, misere);
        options
    }
}

/// `all_moves`, `line`, `shortest`, `nimber`, `certificate`, `rules_only`, `journal` and `task_nodes`.
#[derive(FromPyObject)]
struct Asking(bool, bool, bool, bool, bool, bool, Option<PathBuf>, Option<u64>);

#[pyclass(frozen, eq, hash, module = "pspace._native")]
#[derive(PartialEq, Hash)]
pub(crate) struct Position(pub pspace::Position);

#[pyfunction]
pub(crate) fn read(py: Python<'_>, game: &str, data: &[u8], reading: Reading) -> Result<Position> {
    Ok(Position(py.detach(|| CATALOG.read(game, data, &reading.into()))?))
}

#[pyfunction]
pub(crate) fn load(
    py: Python<'_>,
    game: &str,
    path: PathBuf,
    reading: Reading,
) -> Result<Position> {
    Ok(Position(py.detach(|| CATALOG.load(game, &path, &reading.into()))?))
}

/// The game and the text of a standard instance.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    family: &str,
    positional: Vec<String>,
    named: Vec<(String, String)>,
) -> Result<(&'static str, String)> {
    let generator = CATALOG.generator(family)?;
    let required = generator.parameters.iter().filter(|p| p.kind == ParameterKind::Required);
    let required = Vec::from_iter(required.map(|parameter| parameter.name));
    let message = format_args!("{family} takes only {} without a name", required.join(", "));
    Error::unless(positional.len() <= required.len(), message)?;
    let positional = required.into_iter().zip(positional.iter().map(String::as_str));
    let arguments = Vec::from_iter(positional.chain(named.iter().map(|(n, v)| (&**n, &**v))));
    Ok((generator.game, py.detach(|| CATALOG.generate(family, &arguments))?))
}

#[pymethods]
impl Position {
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    #[getter]
    fn to_move(&self) -> Option<&'static str> {
        self.0.to_move()
    }

    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn play(&self, mv: &str) -> Result<Self> {
        Ok(Self(self.0.play(mv)?))
    }

    /// The name here of each player of `text`.
    fn names_of_text(&self) -> Result<[(&'static str, &'static str); 2]> {
        let own = self.0.names_of(&self.0.as_start()?);
        Ok(self.0.players().map(|name| (name, own(name))))
    }

    fn diagram(&self) -> String {
        self.0.to_string()
    }

    fn text(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| Ok(self.0.text()?.to_string()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        CATALOG.check_text_name(&path)?;
        py.detach(|| Ok(output(&path, None)?.save_text(self.0.text()?)?))
    }

    /// The solution, the text of its certificate, and what kept it from being whole.
    fn solve(
        &self,
        py: Python<'_>,
        asking: Asking,
        proof: Option<PathBuf>,
        search: &Search,
    ) -> Result<(String, Option<String>, Option<Py<PyAny>>)> {
        let mut options = SolveOptions::default();
        let Asking(all_moves, line, shortest, nimber, certificate, rules_only, journal, task_nodes) =
            asking;
        (options.all_moves, options.line, options.shortest) = (all_moves, line, shortest);
        (options.nimber, options.certificate, options.rules_only) =
            (nimber, certificate, rules_only);
        (options.journal, options.task_nodes) = (journal, task_nodes);
        let proof = proof.map(|path| output(&path, options.journal.as_deref())).transpose()?;
        let mut solution = py.detach(|| match &proof {
            Some(file) => self.0.solve_and_save(&options, &search.search, file),
            None => self.0.solve_with(&options, &search.search),
        })?;
        let text = solution.certificate.as_ref().map(ToString::to_string);
        let error = unraised(py, solution.error.take());
        Ok((json(&solution)?, text, error))
    }

    fn verify(&self, py: Python<'_>, certificate: &[u8], search: &Search) -> Result<String> {
        json(&py.detach(|| self.0.verify_stream(certificate, &search.budget))?)
    }

    fn verify_file(&self, py: Python<'_>, path: PathBuf, search: &Search) -> Result<String> {
        let verified = py.detach(|| self.0.verify_file(&path, &search.budget));
        json(&verified.map_err(|error| error.context(files::name(&path)))?)
    }

    fn reduce(
        &self,
        py: Python<'_>,
        to: &str,
        k: Option<String>,
        twins: Option<usize>,
        six_uniform: bool,
    ) -> Result<Reduced> {
        let mut options = ReduceOptions::default();
        (options.k, options.twins, options.six_uniform) = (k, twins, six_uniform);
        Ok(Reduced(py.detach(|| CATALOG.reducer(self.0.game(), to)?.reduce(&self.0, &options))?))
    }

    fn draw(&self, marked: Vec<String>) -> Result<Picture> {
        Ok(Picture(self.0.draw(&marked)?))
    }

    fn draw_line(&self, line: Vec<String>) -> Result<Picture> {
        Ok(Picture(self.0.draw_line(&line)?))
    }

    fn dot(&self, marked: Vec<String>) -> Result<String> {
        Ok(self.0.dot(&marked)?)
    }
}
