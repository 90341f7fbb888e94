//! Certificates in files.

use std::path::Path;

use solver_engine::Budget;

use crate::{Error, Position, Result, Search, Solution, SolveOptions, Verification, files};

impl Position {
    /// Like [`Position::solve_with`], and saves a certificate of any length. A name that ends in
    /// `.aag` or `.aig` gets a formula's functions. An old file is replaced only by a whole proof.
    ///
    /// # Errors
    ///
    /// As for [`Position::solve_with`].
    pub fn solve_and_save(
        &self,
        options: &SolveOptions,
        search: &Search,
        file: &files::Output,
    ) -> Result<Solution> {
        let extension = files::extension(file.path());
        if extension == "aag" || extension == "aig" {
            let options = SolveOptions { certificate: false, functions: true, ..options.clone() };
            let mut solution = self.solve_with(&options, search)?;
            let saved = solution.functions.as_ref().map(|functions| match &*extension {
                "aig" => file.save(functions.to_binary()),
                _ => file.save_text(functions.to_ascii()),
            });
            if let Some(Err(error)) = saved {
                solution.error = Some(error.into());
            }
            return Ok(solution);
        }
        let spool = file.spool()?;
        let mut solution = self.solve_and_certify(options, search, &spool)?;
        if let Some(Err(error)) = solution.certificate_size.map(|_| file.save_spool(spool)) {
            (solution.certificate_size, solution.error) = (None, Some(error.into()));
        }
        Ok(solution)
    }

    /// [Checks](Position::verify_stream) the certificate in a file, which may be compressed.
    ///
    /// # Errors
    ///
    /// As for [`Position::verify_stream`]. The message does not name the file.
    pub fn verify_file(&self, path: &Path, budget: &Budget) -> Result<Verification> {
        self.verify_stream(files::stream(path).map_err(Error::from)?, budget)
    }
}
