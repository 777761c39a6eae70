//! Reading game records, a game at a time.
//!
//! Bytes become lines of text; each format's reader turns those into a draft, a tree of moves that
//! are still words; and one replay checks the draft against the rules.

mod comment;
mod dhtmlxq;
mod dialects;
mod draft;
mod fault;
mod heading;
mod lines;
mod movetext;
mod numbers;
mod pgn;
mod prose;
mod readings;
mod replay;
pub(crate) mod tags;
mod tree;
mod words;
mod wxf;
mod xqf;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::str::FromStr;

use self::draft::Draft;
pub use self::fault::{Fault, RecordError};
use self::lines::Lines;
use crate::notation::Style;
use crate::{Encoding, GameKind, GameRecord, ParseError, encoding};

/// The most that one game's record may take.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

/// What the names of record files end in.
pub const EXTENSIONS: &[&str] = &["pgn", "xqf", "wxf", "ubb", "dhtmlxq"];
/// What the names of files end in that may or may not hold a record.
#[doc(hidden)]
pub const OTHER_EXTENSIONS: &[&str] = &["htm", "html", "txt"];

/// A kind of record file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Portable Game Notation, or bare moves.
    Pgn,
    /// XQStudio's binary files.
    Xqf,
    /// The bracketed fields of Xiangqi web pages.
    DhtmlXq,
    /// The World Xiangqi Federation's text files.
    Wxf,
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        match name.to_ascii_lowercase().as_str() {
            "pgn" => Ok(Self::Pgn),
            "xqf" => Ok(Self::Xqf),
            "dhtmlxq" | "ubb" => Ok(Self::DhtmlXq),
            "wxf" => Ok(Self::Wxf),
            _ => Err(ParseError::unknown(name, "a format", "pgn, xqf, dhtmlxq or wxf")),
        }
    }
}

/// What is known of a file. Whatever is left out is worked out from its contents.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Known {
    /// The game.
    pub game: Option<GameKind>,
    /// The kind of file.
    pub format: Option<Format>,
    /// The notation. Only its way of counting ranks can be in doubt.
    pub style: Option<Style>,
    /// The encoding.
    pub encoding: Option<Encoding>,
}

/// The games of a file, in order. A bad one is an error, after which the rest are still read. A game
/// whose only faults are in variations gives two items: its error, and then itself with those
/// variations cut short. A [warning](RecordError::is_warning) likewise comes before its game.
pub struct Reader<'a> {
    drafts: Box<dyn Iterator<Item = Draft> + 'a>,
    known: Known,
    games: usize,
    waiting: VecDeque<Result<GameRecord, RecordError>>,
}

impl<'a> Reader<'a> {
    /// Looks at the start of `source` to see what it holds.
    pub fn new(mut source: impl Read + 'a, known: Known) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(xqf::SIGNATURE_BYTES).read_to_end(&mut start)?;
        encoding::check_readable(&start)?;
        let is_xqf = known.format.map_or(xqf::is_xqf(&start), |format| format == Format::Xqf);
        if !is_xqf && known.encoding.is_none() {
            encoding::check_text(&start)?;
        }
        let source = io::Cursor::new(start).chain(source);
        let drafts: Box<dyn Iterator<Item = Draft>> = if is_xqf {
            let mut bytes = Vec::new();
            source.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Box::new([xqf::read(&bytes, known.encoding)].into_iter())
        } else {
            let mut lines = Lines::new(source, known.encoding);
            match known
                .format
                .unwrap_or_else(|| lines.look_ahead(format_of_line).unwrap_or(Format::Pgn))
            {
                Format::DhtmlXq => Box::new(dhtmlxq::Games::new(lines)),
                Format::Wxf => Box::new(pgn::Games::new(lines, Some(wxf::Translator::default()))),
                _ => Box::new(pgn::Games::new(lines, None)),
            }
        };
        Ok(Self { drafts, known, games: 0, waiting: VecDeque::new() })
    }

    /// How many games have been met, good or bad.
    pub fn games(&self) -> usize {
        self.games
    }
}

fn format_of_line(line: &str) -> Option<Format> {
    if tags::tag(line.trim_start()).is_some() {
        Some(Format::Pgn)
    } else if dhtmlxq::is_in(line) {
        Some(Format::DhtmlXq)
    } else {
        wxf::is_sign(line).then_some(Format::Wxf)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<GameRecord, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.waiting.is_empty() {
            let (record, errors) = readings::choose(self.drafts.next()?, self.known);
            self.games += 1;
            let numbered = |error: RecordError| Err(RecordError { game: self.games, ..error });
            self.waiting.extend(errors.into_iter().map(numbered));
            self.waiting.extend(record.map(Ok));
        }
        self.waiting.pop_front()
    }
}
