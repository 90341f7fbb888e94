//! The string of Burke's course referee, such as `[13][302][1103][30002][1212]LastPlay:(1,2,1,2)`.
//!
//! It leaves out the three corners, and names a node by its distances from the bottom, left and
//! right sides.

use std::iter::Peekable;

use solver_engine::text::{ParseError, lines, quote, tokens};

use super::triangle::{located, read_reach};
use crate::{
    Atropos, Board, BoardBuilder,
    Colour::{self, Blue, Green, Red},
    Error, Move, Node, Reach,
};

/// What the digits 0 to 3 stand for.
const DIGITS: [Option<Colour>; 4] = [None, Some(Red), Some(Blue), Some(Green)];

fn digit(colour: Option<Colour>) -> char {
    colour.map_or('0', |colour| ['1', '3', '2'][colour.index()])
}

fn corners(rows: u32) -> [(Node, Colour); 3] {
    [(Node::new(0, 0), Green), (Node::new(rows - 1, 0), Red), (Node::new(rows - 1, rows - 1), Blue)]
}

/// Only the referee's format has square brackets.
pub(crate) fn is_referee_string(text: &str) -> bool {
    let first = lines(text).find(|line| !line.sets("k"));
    first.is_some_and(|line| {
        line.key.unwrap_or(line.body).trim_start_matches(['"', '\'']).starts_with('[')
    })
}

impl Atropos {
    /// Reads the string of Burke's course referee, and no other format.
    ///
    /// # Errors
    ///
    /// If the text is in another format or malformed, or the board is illegal.
    pub fn from_referee(text: &str) -> Result<Self, ParseError> {
        if !is_referee_string(text) {
            return Err(ParseError::new("this is not the referee's format, which starts with `[`"));
        }
        read(text)
    }

    /// The start as the referee writes it. The string does not hold the reach.
    ///
    /// # Errors
    ///
    /// If the corners are not the standard ones, since the string leaves them out.
    pub fn to_referee(&self) -> Result<String, Error> {
        let board = self.board();
        if corners(board.rows()).iter().any(|&(node, colour)| board.colour(node) != Some(colour)) {
            return Err(Error::RefereeCorners);
        }
        let mut text = String::new();
        for row in 1..board.rows() {
            let nodes = board.row(row);
            let nodes = if row + 1 == board.rows() { &nodes[1..row as usize] } else { nodes };
            text.push('[');
            text.extend(nodes.iter().map(|&colour| digit(colour)));
            text.push(']');
        }
        let last = self.last_node().and_then(|node| Some(Move::new(node, board.colour(node)?)));
        let last = last.map_or(Ok("null".to_owned()), |mv| self.referee_move(mv))?;
        Ok(text + "LastPlay:" + &last)
    }

    /// A move as the referee writes it, such as `(1,2,1,2)`.
    ///
    /// # Errors
    ///
    /// If the node is not on the board.
    pub fn referee_move(&self, mv: Move) -> Result<String, Error> {
        if !self.board().contains(mv.node) {
            return Err(Error::OffBoard(mv.node));
        }
        let Node { row, column } = mv.node;
        let height = self.board().rows() - 1 - row;
        Ok(format!("({},{height},{column},{})", digit(Some(mv.colour)), row - column))
    }
}

/// The move that four numbers name, if they name a colour and a node of `board`.
pub(crate) fn read_move(board: &Board, text: &str) -> Option<Move> {
    let numbers =
        tokens(text.trim_matches(['(', ')'])).take(5).map(|token| token.parse::<u16>().ok());
    let [colour, height, left, right] = numbers.collect::<Option<Vec<_>>>()?[..] else {
        return None;
    };
    let node = Node::new(u32::from(left) + u32::from(right), u32::from(left));
    let colour = (*DIGITS.get(usize::from(colour))?)?;
    (node.row + u32::from(height) + 1 == board.rows()).then_some(Move::new(node, colour))
}

pub(crate) fn read(text: &str) -> Result<Atropos, ParseError> {
    let mut reach = None;
    lines(text).filter(|line| line.sets("k")).try_for_each(|line| read_reach(&line, &mut reach))?;
    let mut symbols = (lines(text).filter(|line| !line.sets("k")))
        .flat_map(|line| {
            let key = line.key.into_iter().flat_map(|key| key.chars().chain([':']));
            key.chain(line.body.chars()).map(move |symbol| (line.number, symbol))
        })
        .filter(|&(_, symbol)| !symbol.is_whitespace() && !matches!(symbol, '"' | '\''))
        .peekable();
    let board = read_board(&mut symbols)?;
    let game = Atropos::new(board, reach.map_or(Reach::ADJACENT, |(_, reach)| reach));

    // Without this part the first move would be free, which changes winners, so it is required.
    let missing = "`LastPlay:` is missing; write `LastPlay:null` for no move yet";
    let &(line, _) = symbols.peek().ok_or_else(|| ParseError::new(missing))?;
    let rest: String = symbols.map(|(_, symbol)| symbol).collect();
    let fault = |cause: &str| ParseError::at(line, format_args!("{cause}, found {}", quote(&rest)));
    let lower = rest.to_ascii_lowercase();
    let last =
        lower.strip_prefix("lastplay:").ok_or_else(|| fault("expected `[` or `LastPlay:`"))?;
    if last == "null" {
        return Ok(game);
    }
    let sum = game.board().rows() - 1;
    let mv = read_move(game.board(), last).ok_or_else(|| {
        fault(&format!(
            "expected `null`, or a colour from 1 to 3 and three distances that add up to {sum}"
        ))
    })?;
    let Move { node, colour: played } = mv;
    if let Some(colour) = game.board().colour(node).filter(|&colour| colour != played) {
        let cause = format!("the last move makes node {node} {played}, but it is {colour}");
        return Err(ParseError::at(line, cause));
    }
    game.with_last(node).map_err(|error| ParseError::at(line, error))
}

fn read_board(
    symbols: &mut Peekable<impl Iterator<Item = (usize, char)> + Clone>,
) -> Result<Board, ParseError> {
    // The shape is checked first, so that memory is spent only on a triangle.
    let mut digits = symbols.clone().filter_map(|(_, symbol)| symbol.to_digit(4));
    let mut row_lines = vec![1];
    while let Some((line, _)) = symbols.next_if(|&(_, symbol)| symbol == '[') {
        let mut length = 0;
        while symbols.next_if(|(_, symbol)| symbol.is_digit(4)).is_some() {
            length += 1;
        }
        let (end, symbol) =
            symbols.next().ok_or_else(|| ParseError::at(line, "a `[` is not closed"))?;
        if symbol != ']' {
            let found = quote(&symbol.to_string());
            let cause = format!("expected a digit from 0 to 3 or `]`, found {found}");
            return Err(ParseError::at(end, cause));
        }
        let row = row_lines.len();
        let is_bottom = symbols.peek().is_none_or(|&(_, symbol)| symbol != '[');
        let (name, expected) = if is_bottom { ("the last row", row - 1) } else { ("it", row + 1) };
        if length != expected {
            let cause = format!("row {row} has {length} digits, and {name} should have {expected}");
            return Err(ParseError::at(line, format_args!("the board is no triangle: {cause}")));
        }
        row_lines.push(line);
    }
    let mut builder = BoardBuilder::filled(row_lines.len() as u64, Red).map_err(ParseError::new)?;
    let rows = row_lines.len() as u32;
    for row in 1..rows {
        let columns = if row + 1 == rows { 1..row } else { 0..row + 1 };
        for (column, digit) in columns.zip(&mut digits) {
            builder.put(Node::new(row, column), DIGITS[digit as usize]);
        }
    }
    corners(rows).into_iter().for_each(|(node, colour)| builder.put(node, Some(colour)));
    builder.build().map_err(|error| located(error, &row_lines))
}
