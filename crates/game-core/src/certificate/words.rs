//! How the steps of a strategy are spelled.

/// Numbers the position, and opens the block that lists its moves.
pub const OPEN: &str = "{";
/// Closes a block.
pub const CLOSE: &str = "}";
/// Says that the game is over.
pub const OVER: &str = ".";
/// Comes before the number of an equal position.
pub const SAME: &str = "=";
/// Comes before a reply that is at least as good as the one on this line.
pub const DOMINATED: &str = "<";
/// Comes before the initial of a lemma, and its witness.
pub const LEMMA: &str = "@";
/// Comes before a move whose name begins like one of these marks.
pub const ESCAPE: &str = "\\";

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+/";

/// Whether `word` begins with a mark.
#[inline]
pub fn is_marked(word: &str) -> bool {
    [OPEN, CLOSE, OVER, SAME, DOMINATED, LEMMA, ESCAPE].iter().any(|mark| word.starts_with(mark))
}

/// The digit for a number below 64.
#[inline]
pub fn digit(number: u8) -> char {
    DIGITS[usize::from(number) % 64].into()
}

/// The number that a digit stands for.
#[inline]
pub fn number(digit: u8) -> Option<u8> {
    match digit {
        b'0'..=b'9' => Some(digit - b'0'),
        b'A'..=b'Z' => Some(digit - b'A' + 10),
        b'a'..=b'z' => Some(digit - b'a' + 36),
        b'+' => Some(62),
        b'/' => Some(63),
        _ => None,
    }
}

/// The number that a word of one digit stands for.
#[inline]
pub fn only_number(word: &str) -> Option<u8> {
    if let &[digit] = word.as_bytes() { number(digit) } else { None }
}
