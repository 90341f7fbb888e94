//! Changing a board one colour at a time, as an editor does.

use solver_engine::text::quote;

use crate::{Error, Position, Result};

impl Position {
    /// The [text](Position::text) of a grid or an Atropos board, with the pixel or node `row,column`
    /// given the colour `letter`, and with no last move. Reading it tells whether it is a position.
    ///
    /// # Errors
    ///
    /// If the board has no such pixel or node.
    ///
    /// # Examples
    ///
    /// ```
    /// let text = pspace::read("paintbucket", "BWB\nWBW")?.painted("1,2", 'B')?;
    /// assert!(text.ends_with("BWB\nWBB\n"));
    /// # Ok::<(), pspace::Error>(())
    /// ```
    pub fn painted(&self, spot: &str, letter: char) -> Result<String> {
        let text = self.text()?.to_string();
        let lines = text.lines().filter(|line| !line.starts_with("last:"));
        let mut lines = Vec::from_iter(lines.map(|line| Vec::from_iter(line.chars())));
        let mut paint = || {
            let (row, column) = spot.split_once(',')?;
            let mut rows = lines.iter_mut().filter(|line| !line.contains(&':'));
            let mut symbols = rows.nth(row.parse().ok()?)?.iter_mut().filter(|c| **c != ' ');
            symbols.nth(column.parse().ok()?).map(|symbol| *symbol = letter)
        };
        // In a graph or a formula, the same place in the text would be part of a name.
        let is_painted =
            self.draw(&[])?.spots().iter().any(|it| it.name == spot) && paint().is_some();
        Error::unless(is_painted, format_args!("the board has no pixel or node {}", quote(spot)))?;
        Ok(lines.into_iter().flat_map(|line| line.into_iter().chain(['\n'])).collect())
    }
}
