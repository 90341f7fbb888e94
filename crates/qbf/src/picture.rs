//! A formula as a table: a column for each variable, a row for each clause.

use solver_engine::{
    Error,
    picture::{Draw, Font, Paint, Picture, Spot, palette},
};

use crate::{Lit, Position, Qbf, Quantifier, matrix::Code};

const MARGIN: f64 = 12.0;
const ROW: f64 = 24.0;
/// The quantifier, and below it the name.
const HEADER: f64 = 2.0 * ROW;
const RADIUS: f64 = 7.0;
const NAME: Font = Font::size(13.0);
const REMARK: Font = Font::size(12.0).colour(palette::GREY).left_aligned();

/// Draws what is left of the formula: the unset variables and the open clauses, without tautologies.
/// A marked move has its variable framed and the literals that it makes true ringed.
impl Draw for Qbf {
    fn draw(&self, position: &Position, marked: &[Lit]) -> Result<Picture, Error> {
        let first = position.assigned();
        let unset = &self.prefix[first..];
        let clauses: Vec<Vec<Code>> = self.open_clauses(position).map(Iterator::collect).collect();
        let literals: usize = clauses.iter().map(Vec::len).sum();
        Picture::check_shapes(3 * unset.len() + clauses.len() + literals)?;

        let names: Vec<_> = unset.iter().map(|&(_, var)| self.spell(var.into())).collect();
        let column = names.iter().map(|name| NAME.width(name) + 8.0).fold(28.0, f64::max);
        let left = |place: usize| MARGIN + column * (place - first) as f64;
        let (width, height) = (column * unset.len() as f64, HEADER + ROW * clauses.len() as f64);
        let remark = position.ending().unwrap_or("● variable   ○ negation");
        let size = (width.max(REMARK.width(remark)), height + ROW);
        let mut picture = Picture::new(size.0 + 2.0 * MARGIN, size.1 + 2.0 * MARGIN);
        picture.text((MARGIN, MARGIN + height + 0.7 * ROW), remark, REMARK);

        for ((place, &(quantifier, var)), name) in (first..).zip(unset).zip(&names) {
            let (corner, middle) = ((left(place), MARGIN), left(place) + column / 2.0);
            if quantifier == Quantifier::Forall {
                picture.rectangle(corner, (column, height), 0.0, Paint::fill(palette::LIGHT));
            }
            if marked.iter().any(|lit| lit.var() == var) {
                let (inset, frame) = ((corner.0 + 1.0, MARGIN), Paint::stroke(palette::MARK, 2.0));
                picture.rectangle(inset, (column - 2.0, HEADER - 2.0), 4.0, frame);
            }
            picture.text((middle, MARGIN + 0.6 * ROW), quantifier.symbol(), Font::size(16.0));
            picture.text((middle, MARGIN + 1.4 * ROW), name, NAME);
            picture.add_spot(Spot::rectangle(
                name,
                (middle, MARGIN + height / 2.0),
                (column, height),
            ));
        }
        for (row, clause) in clauses.iter().enumerate() {
            let y = MARGIN + HEADER + ROW * (row as f64 + 0.5);
            picture.line([(MARGIN, y), (MARGIN + width, y)], Paint::stroke(palette::GREY, 0.7));
            for &code in clause {
                let centre = (left(code.place()) + column / 2.0, y);
                if marked.contains(&self.lit(code)) {
                    picture.circle(centre, RADIUS + 4.0, Paint::fill(palette::MARK));
                }
                let fill = if code.value() { palette::INK } else { palette::PAPER };
                picture.circle(centre, RADIUS, Paint::fill(fill).outlined(palette::INK, 1.5));
            }
        }
        Ok(picture)
    }
}
