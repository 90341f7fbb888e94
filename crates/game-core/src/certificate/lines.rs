//! The lines of a certificate, one at a time.

use std::io::{BufRead, ErrorKind};

use super::verify::{Checked, flaw};
use crate::TooLarge;

/// Version 1 allowed a whole certificate of nearly this length, in lines of any length.
const MAX_LINE_BYTES: usize = 256 << 20;

/// Lines may end in LF, CRLF or CR. Blank lines and a BOM are skipped.
pub(super) struct Lines<'a> {
    input: &'a mut dyn BufRead,
    line: Vec<u8>,
    lines_read: usize,
    is_after_cr: bool,
    /// The number of the last line that was given, from 1.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(input: &'a mut dyn BufRead) -> Self {
        Self { input, line: Vec::new(), lines_read: 0, is_after_cr: false, number: 1 }
    }

    /// The next line that is not blank, or an empty text at the end.
    pub(super) fn next(&mut self) -> Checked<&str> {
        while self.read()? {
            let is_blank = match self.line.first() {
                Some(byte) if byte.is_ascii_graphic() => false,
                _ => self.text()?.trim().is_empty(),
            };
            if !is_blank {
                self.number = self.lines_read;
                return self.text();
            }
        }
        Ok("")
    }

    /// The last word of the next line, which must begin with the words of `heading`.
    pub(super) fn field(&mut self, heading: &[&str]) -> Checked<&str> {
        let mut words = self.next()?.split_whitespace();
        let value = words.next_back().filter(|_| words.eq(heading.iter().copied()));
        value.ok_or_else(|| flaw(format!("expected a line that begins `{}`", heading.join(" "))))
    }

    fn text(&self) -> Checked<&str> {
        let text = str::from_utf8(&self.line).map_err(|_| flaw("the text is not UTF-8"))?;
        Ok(if self.lines_read == 1 { text.trim_start_matches('\u{feff}') } else { text })
    }

    /// Reads one line, unless the input has ended.
    fn read(&mut self) -> Checked<bool> {
        self.line.clear();
        self.lines_read += 1;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let Some(&first) = buffer.first() else { return Ok(!self.line.is_empty()) };
            if std::mem::take(&mut self.is_after_cr) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            TooLarge::check("bytes in a line", self.line.len() + length, MAX_LINE_BYTES)?;
            self.line.extend_from_slice(&buffer[..length]);
            self.is_after_cr = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
