//! The names of colours, and how they look.

use std::collections::HashMap;

use crate::Error;

/// A colour's letter on a grid, its name on a graph, and how it is drawn. The usual colours of
/// flags come first.
pub(crate) const KNOWN: [(&str, &str, &str); 26] = [
    ("R", "red", "#d52b1e"),
    ("G", "green", "#008a3e"),
    ("B", "blue", "#0039a6"),
    ("Y", "yellow", "#ffd500"),
    ("W", "white", "#ffffff"),
    ("K", "black", "#1a1a1a"),
    ("O", "orange", "#ff8200"),
    ("C", "cyan", "#4fc3e8"),
    ("P", "purple", "#702f8a"),
    ("A", "grey", "#8c8c8c"),
    ("M", "magenta", "#d6249f"),
    ("N", "brown", "#7b4a21"),
    ("I", "pink", "#f7a8b8"),
    ("L", "lime", "#a4d65e"),
    ("T", "teal", "#00807f"),
    ("V", "violet", "#a685e2"),
    ("S", "silver", "#c8c8c8"),
    ("D", "gold", "#c9a227"),
    ("U", "navy", "#0b1f4b"),
    ("H", "maroon", "#7a1230"),
    ("E", "olive", "#6b6b1f"),
    ("F", "beige", "#ead9b5"),
    ("J", "indigo", "#3f2b96"),
    ("Q", "turquoise", "#30d5c8"),
    ("X", "crimson", "#b3103c"),
    ("Z", "salmon", "#fa8072"),
];
/// How many of [`KNOWN`] are the usual ones.
pub(super) const USUAL: usize = 8;

/// The red, green and blue of one of [`KNOWN`]'s colours.
pub(crate) fn rgb(hex: &str) -> [u8; 3] {
    [1, 3, 5].map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap_or_default())
}

/// The one way to write a graph's colour.
pub(super) fn spelling(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    if name == "gray" { "grey".to_owned() } else { name }
}

pub(super) fn is_known(name: &str) -> bool {
    let name = spelling(name);
    KNOWN.iter().any(|&(_, known, _)| known == name)
}

/// Whether a graph may have this colour. Not every word will do, or a slip such as `blak:` would
/// quietly add a colour and change the winner.
pub(super) fn is_colour(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_plain && (name.len() == 1 || name.ends_with(|c: char| c.is_ascii_digit()) || is_known(name))
}

/// The colours of a graph, numbered as they come.
#[derive(Default)]
pub(super) struct Palette {
    pub names: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Palette {
    pub(super) fn index_of(&mut self, name: &str) -> Result<usize, Error> {
        let spelled = spelling(name);
        if let Some(&index) = self.indices.get(&spelled) {
            return Ok(index);
        } else if !is_colour(name) {
            return Err(Error::BadColour(name.to_owned()));
        }
        self.indices.insert(spelled.clone(), self.names.len());
        self.names.push(spelled);
        Ok(self.names.len() - 1)
    }
}
