//! Reading game records, a game at a time.
//!
//! Bytes become lines of text; each format's reader turns those into a draft, a tree of moves that
//! are still words; and one replay checks the draft against the rules.

mod cbl;
mod cbr;
mod comment;
pub(crate) mod dhtmlxq;
mod dialects;
mod draft;
mod fault;
mod heading;
mod lines;
mod movetext;
mod numbers;
mod pgn;
mod preorder;
mod prose;
mod readings;
mod replay;
pub(crate) mod tags;
mod tree;
mod words;
mod wxf;
pub(crate) mod xqf;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::iter::once;
use std::str::FromStr;

use self::draft::Draft;
pub(crate) use self::draft::LISTED_PIECES;
pub use self::fault::{Fault, RecordError};
use self::lines::Lines;
pub(crate) use self::words::glyph_sign;
use crate::notation::Style;
use crate::{Encoding, GameKind, GameRecord, ParseError, encoding};

/// The most that one game's record may take.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

/// What the names of record files end in.
pub const EXTENSIONS: &[&str] = &["pgn", "xqf", "wxf", "ubb", "dhtmlxq", "cbr", "cbl"];
/// What the names of files end in that may or may not hold a record.
#[doc(hidden)]
pub const OTHER_EXTENSIONS: &[&str] = &["htm", "html", "txt"];

/// Enough of a file's start to tell its kind.
const SIGNATURE_BYTES: u64 = 128;

/// The forms of CCBridge's files that are not read: a mark near the start, and what to say.
const OTHER_CCBRIDGE_FORMS: [(&[u8], &str); 2] = [
    (b"CCBridge\x15", "it is a CCBridge library (CBL) in the older, compressed form"),
    (b"<ChineseChessRecord", "it is a CCBridge record in XML (CBF)"),
];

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
    /// CCBridge's binary records (CBR) and libraries of them (CBL).
    CcBridge,
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        match name.to_ascii_lowercase().as_str() {
            "pgn" => Ok(Self::Pgn),
            "xqf" => Ok(Self::Xqf),
            "dhtmlxq" | "ubb" => Ok(Self::DhtmlXq),
            "wxf" => Ok(Self::Wxf),
            "ccbridge" | "cbr" | "cbl" => Ok(Self::CcBridge),
            _ => Err(ParseError::unknown(name, "a format", "pgn, xqf, dhtmlxq, wxf or ccbridge")),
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
    drafts: Drafts<'a>,
    known: Known,
    games: usize,
    waiting: VecDeque<Result<GameRecord, RecordError>>,
}

type Drafts<'a> = Box<dyn Iterator<Item = Draft> + 'a>;

impl<'a> Reader<'a> {
    /// Looks at the start of `source` to see what it holds.
    pub fn new(mut source: impl Read + 'a, known: Known) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
        encoding::check_readable(&start)?;
        check_ccbridge_form(&start)?;
        let format = known.format.or(binary_format(&start));
        if !matches!(format, Some(Format::Xqf | Format::CcBridge)) && known.encoding.is_none() {
            encoding::check_text(&start)?;
        }
        let is_library = start.starts_with(cbl::SIGNATURE);
        let source = io::Cursor::new(start).chain(source);
        let drafts: Drafts = match format {
            Some(Format::Xqf) => Box::new(once(xqf::read(&whole(source)?, known.encoding))),
            Some(Format::CcBridge) if is_library => {
                Box::new(cbl::Records::new(source)?.map(cbr::read))
            }
            Some(Format::CcBridge) => Box::new(once(cbr::read(Ok(whole(source)?)))),
            _ => text_drafts(Lines::new(source, known.encoding), format),
        };
        Ok(Self { drafts, known, games: 0, waiting: VecDeque::new() })
    }

    /// How many games have been met, good or bad.
    pub fn games(&self) -> usize {
        self.games
    }
}

fn check_ccbridge_form(start: &[u8]) -> io::Result<()> {
    let mut forms = OTHER_CCBRIDGE_FORMS.iter();
    forms.find(|form| memchr::memmem::find(start, form.0).is_some()).map_or(Ok(()), |(_, form)| {
        let advice = "which is not read; export it from CCBridge as XQF or PGN";
        Err(io::Error::other(format!("{form}, {advice}")))
    })
}

fn binary_format(start: &[u8]) -> Option<Format> {
    if [cbr::SIGNATURE, cbl::SIGNATURE].iter().any(|signature| start.starts_with(signature)) {
        Some(Format::CcBridge)
    } else {
        xqf::is_xqf(start).then_some(Format::Xqf)
    }
}

/// A file that is one record. Of one that is over the limit, only enough is read to show that.
fn whole(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn text_drafts(mut lines: Lines<'_>, format: Option<Format>) -> Drafts<'_> {
    match format.or_else(|| lines.look_ahead(format_of_line)) {
        Some(Format::DhtmlXq) => Box::new(dhtmlxq::Games::new(lines)),
        Some(Format::Wxf) => Box::new(pgn::Games::new(lines, Some(wxf::Translator::default()))),
        _ => Box::new(pgn::Games::new(lines, None)),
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
