//! Cuts the input into lines, whatever wrote it.

use std::ffi::OsString;
use std::io::{BufReader, Read};

use liangyi_records::files;

/// The longest line that is read whole.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// A line that is not blank. It is kept as bytes because a path in it may be in any encoding.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    pub bytes: Vec<u8>,
    /// The line was over the limit, and this is only its start.
    pub is_cut: bool,
}

impl Line {
    /// In lower case.
    pub fn first_word(&self) -> Vec<u8> {
        self.bytes.split(u8::is_ascii_whitespace).next().unwrap_or_default().to_ascii_lowercase()
    }
}

/// Calls `deliver` with each line until the input ends or fails. CR and LF both end a line.
pub(crate) fn read_lines(input: impl Read, mut deliver: impl FnMut(Line)) {
    let mut input = BufReader::new(files::without_byte_order_mark(input));
    let mut line = Line::default();
    let mut finish = |line: &mut Line| {
        let line = std::mem::take(line);
        if !line.bytes.is_empty() {
            deliver(line);
        }
    };
    for byte in input.by_ref().bytes().map_while(Result::ok) {
        match byte {
            b'\n' | b'\r' => finish(&mut line),
            _ if line.bytes.is_empty() && byte.is_ascii_whitespace() => {}
            _ if line.bytes.len() < MAX_LINE_BYTES => line.bytes.push(byte),
            _ => line.is_cut = true,
        }
    }
    finish(&mut line);
}

/// An option's value, which may be a path in the code page of the GUI that sent it.
pub(crate) fn decode_value(bytes: &[u8]) -> OsString {
    files::decode_name(bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(input: &[u8]) -> Vec<String> {
        let mut lines = Vec::new();
        read_lines(input, |line| lines.push(String::from_utf8(line.bytes).unwrap()));
        lines
    }

    #[test]
    fn every_line_end_and_mark_reads_the_same() {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            "\u{feff}uci\r\ngo\r\n".encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
        for input in [
            &b"uci\ngo"[..],
            b"uci\r\r\n\n \t\ngo\r\n",
            b"uci\rgo\r",
            b"\xEF\xBB\xBFuci\n  go\n",
            &little,
            &big,
        ] {
            assert_eq!(lines(input), ["uci", "go"]);
        }
    }

    #[test]
    fn only_a_line_over_the_limit_is_cut() {
        let input =
            [vec![b'a'; MAX_LINE_BYTES], vec![b'b'; MAX_LINE_BYTES + 1], vec![b'c']].join(&b'\n');
        let mut seen = Vec::new();
        read_lines(&input[..], |line| seen.push((line.bytes.len(), line.is_cut)));
        assert_eq!(seen, [(MAX_LINE_BYTES, false), (MAX_LINE_BYTES, true), (1, false)]);
    }
}
