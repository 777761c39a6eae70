//! Telling what a file holds, so that an output replaces only one of its own kind.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{decode, has_extension, meaningful_lines};
use crate::book::{Book, BookFormat};
use crate::epd;
use crate::read::{dhtmlxq, xqf};

/// How much of a file is looked at.
const START_BYTES: u64 = 1 << 20;

/// A kind of file that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum FileKind {
    Pgn,
    Xqf,
    DhtmlXq,
    /// Games as JSON, in a list or one on each line.
    Json,
    Epd,
    /// The positions that a study's audit has saved.
    FalseCutoffs,
    Html,
    Svg,
    Book(BookFormat),
    Evaluation,
    EndgameTable,
    Log,
}

impl FileKind {
    /// How the `id` of each of the audit's positions begins.
    pub const FALSE_CUTOFF_ID: &str = "false cut-off";

    /// Whether there is nothing at `path` that a file of this kind would do away with.
    pub fn may_replace(self, path: &Path) -> io::Result<bool> {
        let mut start = Vec::new();
        if path.is_file() {
            File::open(path)?.take(START_BYTES).read_to_end(&mut start)?;
        }
        Ok(start.trim_ascii().is_empty() || self.is_held_in(path, &start))
    }

    fn is_held_in(self, path: &Path, start: &[u8]) -> bool {
        let text = decode(start);
        let text = text.trim_start();
        // The last line may have been cut.
        let whole_lines = text.rsplit_once('\n').map_or(text, |(lines, _)| lines);
        let all_positions = |is_right: fn(&epd::Record) -> bool| {
            meaningful_lines(whole_lines).next().is_some()
                && epd::parse(whole_lines)
                    .all(|record| record.is_ok_and(|record| is_right(&record)))
        };
        let is_plain_text = || {
            let others = [
                Self::DhtmlXq,
                Self::Json,
                Self::Epd,
                Self::Html,
                Self::Svg,
                Self::Book(BookFormat::Text),
            ];
            !start.contains(&0) && !others.iter().any(|other| other.is_held_in(path, start))
        };
        match self {
            // UTF-16 has zeros too, and is refused because UTF-8 cannot be added to it.
            Self::Pgn => {
                let has_tags = ["[Event ", "[Game "].iter().any(|tag| text.starts_with(tag));
                (has_tags || has_extension(path, &["pgn"])) && is_plain_text()
            }
            Self::Xqf => xqf::is_xqf(start),
            Self::DhtmlXq => dhtmlxq::opens_record(text),
            Self::Json => {
                text.trim_start_matches('[').starts_with(r#"{"game":"#) || text.trim() == "[]"
            }
            Self::Epd => all_positions(|_| true),
            Self::FalseCutoffs => {
                all_positions(|record| record.name().starts_with(Self::FALSE_CUTOFF_ID))
            }
            // A saved web page may be a record of a game.
            Self::Html => {
                let text = text.to_ascii_lowercase();
                ["<!doctype html", "<html"].iter().any(|mark| text.starts_with(mark))
                    && !text.contains("[dhtmlxq")
            }
            Self::Svg => {
                text.starts_with("<svg") || (text.starts_with("<?xml") && text.contains("<svg"))
            }
            Self::Book(format) => Book::open(path).is_ok_and(|book| book.is_in(format)),
            Self::Evaluation => start.starts_with(b"LYEV"),
            Self::EndgameTable => start.starts_with(b"LYTB"),
            Self::Log => is_plain_text() && !Self::Pgn.is_held_in(path, start),
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pgn => "PGN",
            Self::Xqf => "XQF",
            Self::DhtmlXq => "DhtmlXQ",
            Self::Json => "games in JSON",
            Self::Epd => "EPD",
            Self::FalseCutoffs => "the positions of an earlier audit",
            Self::Html => "an HTML report",
            Self::Svg => "an SVG picture",
            Self::Book(_) => "a book of this format",
            Self::Evaluation => "an evaluation",
            Self::EndgameTable => "an endgame table",
            Self::Log => "a log",
        })
    }
}
