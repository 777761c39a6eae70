//! From bytes to lines of text, whatever the encoding and the line ends.
//!
//! Files are often joined from many sources, so the encoding is worked out afresh for each passage:
//! a game's tags with the moves after them.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Fault, MAX_RECORD_BYTES};
use crate::Encoding;
use crate::encoding::without_byte_order_mark;

/// A passage ends at the next line after this much.
const PASSAGE_BYTES: usize = 1 << 16;
/// How far to look for a sign of the format.
const LOOK_AHEAD_BYTES: usize = 1 << 20;

pub(super) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    forced: Option<Encoding>,
    ready: VecDeque<Result<String, Fault>>,
    /// The first line of the next passage.
    held: Vec<u8>,
    has_ended: bool,
    /// The number of the line last given out.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a, forced: Option<Encoding>) -> Self {
        let wide = forced.filter(|encoding| encoding.is_wide());
        let source: Box<dyn Read> = match wide {
            None => without_byte_order_mark(source),
            Some(wide) => Box::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(Some(wide.0))
                    .bom_override(true)
                    .build(source),
            ),
        };
        Self {
            source: BufReader::with_capacity(PASSAGE_BYTES, source),
            forced: wide.map(|_| Encoding::UTF_8).or(forced),
            ready: VecDeque::new(),
            held: Vec::new(),
            has_ended: false,
            number: 0,
        }
    }

    /// What `sign` makes of the first line that it makes anything of. No line is used up.
    pub fn look_ahead<T>(&mut self, sign: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (mut index, mut bytes) = (0, 0);
        while bytes < LOOK_AHEAD_BYTES && (index < self.ready.len() || self.read_passage()) {
            let line = self.ready[index].as_ref().ok()?;
            if let Some(found) = sign(line) {
                return Some(found);
            }
            (index, bytes) = (index + 1, bytes + line.len() + 1);
        }
        None
    }

    /// Whether there were any more lines.
    fn read_passage(&mut self) -> bool {
        let (mut passage, mut fault) = (std::mem::take(&mut self.held), None);
        let (mut has_moves, lines_before) = (false, self.ready.len());
        while !self.has_ended && fault.is_none() && passage.len() < PASSAGE_BYTES {
            let start = passage.len();
            if let Err(error) = self.read_line(&mut passage) {
                (fault, self.has_ended) = (Some(Fault::Io(error.to_string())), true);
            } else if passage.len() - start > MAX_RECORD_BYTES {
                passage.truncate(start);
                // It may have no end, so nothing beyond it is sought.
                (fault, self.has_ended) = (Some(Fault::TooLarge), true);
            }
            if passage[start..].starts_with("\u{feff}".as_bytes()) {
                passage.drain(start..start + '\u{feff}'.len_utf8());
            }
            match passage[start..].trim_ascii_start().first() {
                Some(b'[') if has_moves => {
                    self.held = passage.split_off(start);
                    break;
                }
                Some(b'[') | None => {}
                Some(_) => has_moves = true,
            }
        }
        let encoding = self.forced.unwrap_or_else(|| Encoding::guess(&passage));
        self.ready.extend(encoding.decode(&passage).lines().map(|line| Ok(line.into())));
        if self.forced.is_some() && !encoding.fits(&passage) {
            fault
                .get_or_insert(Fault::Syntax("some text before this is not in the named encoding"));
        }
        self.ready.extend(fault.map(Err));
        self.ready.len() > lines_before
    }

    /// Adds a line and `\n`. Of one that is over the limit, only enough is kept to show that.
    fn read_line(&mut self, passage: &mut Vec<u8>) -> io::Result<()> {
        let most = passage.len() + MAX_RECORD_BYTES;
        loop {
            let buffer = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            passage.extend_from_slice(&buffer[..length.min(most - passage.len())]);
            self.has_ended = buffer.is_empty();
            self.source.consume(length);
            if end.is_some() || self.has_ended || passage.len() == most {
                break;
            }
        }
        passage.push(b'\n');
        // Text mode turns CR LF into CR CR LF, so any number of CRs may come before the LF.
        let mut returns: usize = 0;
        while self.source.fill_buf()?.starts_with(b"\r") {
            self.source.consume(1);
            returns += 1;
        }
        match self.source.fill_buf()?.starts_with(b"\n") {
            true => self.source.consume(1),
            false => passage
                .extend(std::iter::repeat_n(b'\n', returns.saturating_sub(1).min(PASSAGE_BYTES))),
        }
        Ok(())
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<String, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            self.read_passage();
        }
        self.number += 1;
        self.ready.pop_front()
    }
}
