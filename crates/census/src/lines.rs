//! A stream with one instance on each line.

use std::io::{self, BufRead};

use crate::Instance;

const MAX_BYTES: usize = 1 << 20;
const BYTES_OF_A_LONG_NAME: usize = 32;

/// An instance for each line that is neither blank nor a `#` comment, named by its trimmed text.
///
/// Lines may end in LF, CRLF or CR, and start with a BOM. One of more than 1 MiB is a bad instance,
/// and is skipped without being stored.
pub fn lines(mut reader: impl BufRead) -> impl Iterator<Item = io::Result<Instance<String>>> {
    let mut bytes = Vec::new();
    std::iter::from_fn(move || {
        loop {
            match read_line(&mut reader, &mut bytes) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
            if bytes.len() > MAX_BYTES {
                let name = String::from_utf8_lossy(&bytes[..BYTES_OF_A_LONG_NAME]) + "…";
                return Some(Ok(Instance::bad(name, "the line is longer than 1 MiB")));
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() && !text.starts_with('#') {
                return Some(Ok(Instance::new(text, text.to_owned())));
            }
        }
    })
}

/// Keeps at most one byte past the limit. False at the end of the stream.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    loop {
        let chunk = match reader.fill_buf() {
            Ok([]) => return Ok(!line.is_empty()),
            Ok(chunk) => chunk,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(chunk.len());
        line.extend_from_slice(&chunk[..length.min(MAX_BYTES + 1 - line.len())]);
        reader.consume(length + usize::from(end.is_some()));
        if end.is_some() {
            return Ok(true);
        }
    }
}
