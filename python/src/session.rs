//! A game against the computer. The library's session must stay on one thread, so it gets its own.

use std::{sync::mpsc, thread};

use pspace::Error;
use pyo3::prelude::*;

use crate::{error::Result, json, position::Position, reduction::Reduced, search::Search};

type Job = Box<dyn FnOnce(&mut pspace::Session) + Send>;

#[pyclass(frozen, module = "pspace._native")]
pub(crate) struct Session(mpsc::Sender<Job>);

fn ended() -> Error {
    Error::instance("the session has ended")
}

impl Session {
    fn start(
        py: Python<'_>,
        new: impl FnOnce() -> pspace::Result<pspace::Session> + Send + 'static,
    ) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (tell, started) = mpsc::channel();
        thread::Builder::new().spawn(move || match new() {
            Err(error) => _ = tell.send(Err(error)),
            Ok(mut session) => {
                _ = tell.send(Ok(()));
                queue.into_iter().for_each(|job| job(&mut session));
            }
        })?;
        py.detach(move || started.recv()).map_err(|_| ended())??;
        Ok(Self(jobs))
    }

    fn ask<T: serde::Serialize + Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut pspace::Session) -> pspace::Result<T> + Send + 'static,
    ) -> Result<String> {
        let (tell, answer) = mpsc::channel();
        _ = self.0.send(Box::new(move |session| _ = tell.send(job(session))));
        json(&py.detach(move || answer.recv()).map_err(|_| ended())??)
    }
}

#[pymethods]
impl Session {
    #[staticmethod]
    fn of_position(py: Python<'_>, position: &Position, search: &Search) -> Result<Self> {
        let (position, search) = (position.0.clone(), search.search.clone());
        Self::start(py, move || pspace::Session::new(&position, &search))
    }

    #[staticmethod]
    fn of_reduction(py: Python<'_>, reduced: &Reduced, search: &Search) -> Result<Self> {
        let (reduced, search) = (reduced.0.clone(), search.search.clone());
        Self::start(py, move || pspace::Session::of_reduction(&reduced, &search))
    }

    fn moves(&self, py: Python<'_>) -> Result<String> {
        self.ask(py, |session| Ok(Vec::from_iter(session.moves())))
    }

    fn play(&self, py: Python<'_>, mv: String) -> Result<String> {
        self.ask(py, move |session| session.play(&mv))
    }

    fn hint(&self, py: Python<'_>) -> Result<String> {
        self.ask(py, pspace::Session::hint)
    }

    fn reply(&self, py: Python<'_>) -> Result<String> {
        self.ask(py, pspace::Session::reply)
    }

    fn skip_forced(&self, py: Python<'_>) -> Result<String> {
        self.ask(py, pspace::Session::skip_forced)
    }

    fn undo(&self, py: Python<'_>) -> Result<String> {
        self.ask(py, pspace::Session::undo)
    }
}
