//! PBM, PGM and PPM pictures, plain and binary. A file is read whole or refused: general picture
//! libraries stop after the pixels that the header announces, and so miss a wrong header.

use std::fmt::Display;

use solver_engine::text::{ParseError, numbered_lines, quote};

use crate::{Error, Grid};

impl Grid {
    /// Reads a PBM, PGM or PPM picture of two colours, as [`Grid::from_rgba`] describes.
    ///
    /// # Errors
    ///
    /// If the file has more or fewer pixels than its header says, a sample is above the header's
    /// maximum, or the picture is too large or has a third colour.
    ///
    /// # Examples
    ///
    /// ```
    /// use paintbucket_core::Grid;
    ///
    /// let grid = Grid::from_netpbm(b"P1\n3 2 # width and height\n1 0 1\n0 1 0\n")?;
    /// assert_eq!(grid, Grid::checkerboard(2, 3)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_netpbm(file: &[u8]) -> Result<Self, ParseError> {
        read(file, |rows, columns, pixel| Self::from_rgba(rows, columns, pixel))
    }
}

/// Reads a picture, and hands its rows, columns and 16-bit pixels to `board`.
pub(crate) fn read<T>(
    file: &[u8],
    board: impl FnOnce(usize, usize, &dyn Fn(usize, usize) -> [u16; 4]) -> Result<T, Error>,
) -> Result<T, ParseError> {
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let mut scanner = Scanner { file, at: 0 };
    let &[b'P' | b'p', kind @ b'1'..=b'6'] = scanner.word(usize::MAX) else {
        return Err(scanner.error("a PBM, PGM or PPM picture begins with P1 to P6"));
    };
    let is_bitmap = matches!(kind, b'1' | b'4');
    let channels = if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    let columns = scanner.number("the width", usize::MAX)?;
    let rows = scanner.number("the height", usize::MAX)?;
    let pixels = Grid::check_size(rows, columns).map_err(|error| scanner.error(error))?;
    let max = if is_bitmap { 1 } else { scanner.number("the maximum value", usize::MAX)? };
    let Ok(max @ 1..) = u16::try_from(max) else {
        return Err(scanner.error("the maximum value must be from 1 to 65535"));
    };

    let size = format!("the header says {columns} wide and {rows} high");
    let samples: Vec<u16> = if kind <= b'3' {
        scanner.plain(pixels * channels, is_bitmap, max, &size)?
    } else if is_bitmap {
        let width = columns.div_ceil(8);
        let bit = |row: &[u8], column: usize| u16::from(row[column / 8] >> (7 - column % 8) & 1);
        let rows = scanner.binary(rows * width, &size)?.chunks(width);
        rows.flat_map(|row| (0..columns).map(move |column| bit(row, column))).collect()
    } else {
        let width = if max > 255 { 2 } else { 1 };
        let samples = scanner.binary(pixels * channels * width, &size)?.chunks(width);
        samples.map(|bytes| bytes.iter().fold(0, |sum, &b| sum << 8 | u16::from(b))).collect()
    };
    if let Some(index) = samples.iter().position(|&sample| sample > max) {
        let (row, column) = (index / channels / columns, index / channels % columns);
        return Err(ParseError::new(format_args!(
            "pixel {row},{column} has the value {}, above the header's maximum of {max}",
            samples[index]
        )));
    }

    let pixel = |row, column| {
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let sample = samples[(row * columns + column) * channels + channel % channels];
            // In a bitmap 1 is ink; in the others it is light.
            let light = if is_bitmap { 1 - sample } else { sample };
            (u32::from(light) * u32::from(u16::MAX) / u32::from(max)) as u16
        });
        [red, green, blue, u16::MAX]
    };
    board(rows, columns, &pixel).map_err(ParseError::new)
}

struct Scanner<'a> {
    file: &'a [u8],
    at: usize,
}

impl<'a> Scanner<'a> {
    /// A fault on the line of the last word read.
    fn error(&self, cause: impl Display) -> ParseError {
        let read = String::from_utf8_lossy(self.file[..self.at].trim_ascii_end());
        ParseError::at(numbered_lines(&read).count().max(1), cause)
    }

    fn take_while(&mut self, most: usize, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.file[self.at..];
        let length = rest.iter().take(most).take_while(|&&byte| keep(byte)).count();
        self.at += length;
        &rest[..length]
    }

    fn skip_comment(&mut self) -> bool {
        self.file.get(self.at) == Some(&b'#')
            && !self.take_while(usize::MAX, |byte| !matches!(byte, b'\n' | b'\r')).is_empty()
    }

    /// The next word, of at most `longest` bytes; empty at the end of the file.
    fn word(&mut self, longest: usize) -> &'a [u8] {
        while self.skip_comment()
            || !self.take_while(usize::MAX, |byte| byte.is_ascii_whitespace()).is_empty()
        {}
        self.take_while(longest, |byte| !byte.is_ascii_whitespace() && byte != b'#')
    }

    fn number(&mut self, what: impl Display, longest: usize) -> Result<usize, ParseError> {
        let word = String::from_utf8_lossy(self.word(longest));
        word.parse().map_err(|_| {
            let found = if word.is_empty() { "the end of the file".into() } else { quote(&word) };
            self.error(format_args!("expected {what}, found {found}"))
        })
    }

    /// Exactly `count` samples in decimal. Those of a bitmap need no space between them.
    fn plain(
        &mut self,
        count: usize,
        is_bitmap: bool,
        max: u16,
        size: &str,
    ) -> Result<Vec<u16>, ParseError> {
        let longest = if is_bitmap { 1 } else { usize::MAX };
        let mut samples = Vec::new();
        while samples.len() < count {
            let value = self.number(format_args!("a pixel ({size})"), longest)?;
            let sample = u16::try_from(value).ok().filter(|&sample| sample <= max);
            samples.push(sample.ok_or_else(|| {
                self.error(format_args!("the value {value} is above the maximum of {max}"))
            })?);
        }
        if !self.word(1).is_empty() {
            return Err(self.error(format_args!("there is more after the last pixel: {size}")));
        }
        Ok(samples)
    }

    /// Exactly `length` bytes, after the one white-space character that ends the header.
    fn binary(&mut self, length: usize, size: &str) -> Result<&'a [u8], ParseError> {
        self.skip_comment();
        let rest = &self.file[self.at..];
        let after_crlf = rest.strip_prefix(b"\r\n").filter(|data| data.len() == length);
        let data = after_crlf.or(rest.get(1..)).unwrap_or_default();
        match data.split_at_checked(length) {
            Some((pixels, [])) => Ok(pixels),
            // A final line break is harmless, unless the extra bytes could be the header's.
            Some((pixels, end))
                if end.trim_ascii().is_empty() && !pixels[0].is_ascii_whitespace() =>
            {
                Ok(pixels)
            }
            _ => Err(self.error(format_args!(
                "{size}, which takes {length} bytes, but {} follow",
                data.len()
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Grid;

    #[test]
    fn every_form_gives_the_same_grid() {
        let expected = Grid::checkerboard(2, 3).unwrap();
        for file in [
            &b"P1\n3 2\n1 0 1\n0 1 0\n"[..],
            b"\xef\xbb\xbfP1\r\n# caf\xe9\r\n3 2 # size\r\n101 # row\r\n# between\r\n\r\n010# end",
            b"P1 3#a\r2 101010",
            b"P2\n3 2\n300 # maximum\n7 300 7\n300\t7 300\n",
            b"P3 3 2 9  9 0 0  0 9 0  9 0 0  0 9 0  9 0 0  0 9 0",
            b"P4\n3 2\n\xa0\x40",
            b"P4\n3 2# size\n\xbf\x5f\n",
            b"P5\r\n3 2\r\n255\r\n\x0a#\x0a#\x0a#",
            b"P5 3 2 256\n\0\xff\x01\0\0\xff\x01\0\0\xff\x01\0",
            b"P6 3 2 1\n\0\0\x01\0\x01\0\0\0\x01\0\x01\0\0\0\x01\0\x01\0",
        ] {
            assert_eq!(Grid::from_netpbm(file).as_ref(), Ok(&expected), "{}", file.escape_ascii());
        }
    }

    #[test]
    fn a_file_is_read_whole_or_refused() {
        for (file, message) in [
            (&b""[..], "line 1: a PBM"),
            (b"P1\n2 1\n1 0\n0 1\n", "line 4: there is more after the last pixel"),
            (b"P1\r2 1\r100\r", "line 3: there is more"),
            (b"P1\n2 2\n1 0\n0\n", "line 4: expected a pixel (the header says 2 wide and 2 high)"),
            (b"P1\n2 1\n1 2\n", "line 3: the value 2 is above the maximum of 1"),
            (b"P1\n2 1\n1 x\n", "found `x`"),
            (b"P1\n0 1\n", "line 2: the board is empty"),
            (b"P1\n-2 1\n", "line 2: expected the width"),
            (b"P2\n2 1\n9\n0 70000\n", "line 4: the value 70000"),
            (b"P2\n2 1\n0\n0 0\n", "line 3: the maximum value"),
            (b"P4\n2 1\n\x80\x40", "line 2: the header says 2 wide and 1 high, which takes 1"),
            (b"P4\n2 2\n\x80", "takes 2 bytes, but 1 follow"),
            (b"P4\n3 2 \n\xa0\x20", "takes 2 bytes, but 3 follow"),
            (b"P4\n2 1\n\x80P4\n2 1\n\x40", "but 9 follow"),
            (b"P4\n2 1", "but 0 follow"),
            (b"P5\n2 1\n9\n\0\x0b", "pixel 0,1 has the value 11"),
            (b"P6\n1 2\n9\n\0\0\0\0\x0b\0", "pixel 1,0 has the value 11"),
        ] {
            let error = Grid::from_netpbm(file).unwrap_err().to_string();
            assert!(error.contains(message), "{}: {error}", file.escape_ascii());
        }
    }
}
