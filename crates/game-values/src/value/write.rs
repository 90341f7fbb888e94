//! Values as text. A form of 59 subgames can take 13 billion characters, so every text has a cap.

use std::{collections::BTreeSet, fmt};

use super::{Subgame, Value};
use crate::{Dyadic, Player};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// With short names.
    Usual,
    /// Also, a subgame that comes more than once is defined first.
    Shared,
    /// Only 0 has a name, and options are sorted as text.
    Braces,
}

impl Value {
    /// The cap on the characters that `Display` writes.
    pub const DEFAULT_LENGTH: usize = 100_000;

    /// The usual notation, such as `{1/2|^*}`, which reads back.
    ///
    /// If that has more than `max_length` characters, repeated subgames are named first, as in
    /// `g1 := {1|0}; {g1|{g1|-1}}`, which reads back too. If even that is too long, it is `{...}`.
    pub fn text(&self, max_length: usize) -> String {
        let spell = |style| spell(&self.subgames, style, max_length);
        spell(Style::Usual).or_else(|| spell(Style::Shared)).unwrap_or_else(|| "{...}".into())
    }

    /// Nested braces in which only 0 has a name, and each side's options are sorted as text: ↑∗ is
    /// `{0,{0|0}|0}`. `None` if that has more than `max_length` characters.
    pub fn braces(&self, max_length: usize) -> Option<String> {
        let may_fit = self.birthday() as usize <= max_length / "{|}".len();
        may_fit.then(|| spell(&self.with_numbers_opened(), Style::Braces, max_length))?
    }

    /// The subgames, with the options of numbers among them.
    fn with_numbers_opened(&self) -> Vec<Subgame> {
        let options = |number: Dyadic| Player::BOTH.map(|player| number.option(player));
        let mut open = Vec::from_iter(self.subgames.iter().filter_map(Subgame::number));
        let mut numbers = BTreeSet::new();
        while let Some(number) = open.pop() {
            if numbers.insert((number.birthday(), number)) {
                open.extend(options(number).into_iter().flatten());
            }
        }
        let numbers = Vec::from_iter(numbers);
        let place =
            |number: Dyadic| numbers.partition_point(|&it| it < (number.birthday(), number));
        let mut opened = Vec::from_iter(numbers.iter().map(|&(_, number)| Subgame {
            options: options(number).map(|option| Vec::from_iter(option.map(place))),
            ..Self::from(number).root().clone()
        }));
        let mut places = Vec::with_capacity(self.subgames.len());
        for mut subgame in self.subgames.iter().cloned() {
            places.push(subgame.number().map_or(opened.len(), place));
            subgame.renumber(&places);
            opened.extend(subgame.number().is_none().then_some(subgame));
        }
        opened
    }
}

/// Builds each subgame's text from those of its options, and keeps it until its last use. All that
/// is kept at one time is part of the result, so that bounds the memory.
fn spell(subgames: &[Subgame], style: Style, max_length: usize) -> Option<String> {
    let name = |subgame: &Subgame| {
        subgame.name.filter(|&name| style != Style::Braces || name == Default::default())
    };
    let (mut uses, mut texts) = (vec![0; subgames.len()], Vec::with_capacity(subgames.len()));
    let unnamed = subgames.iter().filter(|subgame| name(subgame).is_none());
    unnamed.flat_map(Subgame::all_options).for_each(|option| uses[option] += 1);
    uses[subgames.len() - 1] = 1;

    let (mut definitions, mut defined, mut kept) = (String::new(), 0, 0);
    for (index, subgame) in subgames.iter().enumerate() {
        let mut text = String::new();
        if let Some(name) = name(subgame) {
            text.extend((uses[index] > 0).then(|| name.to_string()));
        } else {
            let [left, right] = subgame.options.each_ref().map(|options| {
                let mut side = Vec::from_iter(options.iter().map(|&i| String::as_str(&texts[i])));
                if style == Style::Braces {
                    side.sort_unstable();
                }
                side.join(",")
            });
            text = format!("{{{left}|{right}}}");
            for option in subgame.all_options() {
                uses[option] -= 1;
                if uses[option] == 0 {
                    kept -= std::mem::take(&mut texts[option]).len();
                }
            }
            if style == Style::Shared && uses[index] > 1 {
                defined += 1;
                definitions += &format!("g{defined} := {text}; ");
                text = format!("g{defined}");
            }
        }
        kept += text.len();
        texts.push(text);
        if definitions.len() + kept > max_length {
            return None;
        }
    }
    Some(definitions + &texts.pop()?)
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(Self::DEFAULT_LENGTH))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
