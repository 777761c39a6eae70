//! Writing XQF. Version 10 is the published one, which is not scrambled.

use liangyi_core::{Game, Notation, Side, Square};
use liangyi_xiangqi::Xiangqi;

use super::losses::{Loss, WriteError, Written, has_fresh_counters, listed_squares};
use super::printable;
use crate::read::xqf::{self, ENCODING_NAME, HEADER_BYTES, SQUARE_OFFSETS, STRINGS};
use crate::{Encoding, GameRecord, Outcome, Step};

const FORMAT: &str = "XQF";
const SIGNATURE: &[u8] = b"XQ\x0a";
const OFF_THE_BOARD: u8 = 0xFF;
/// Readers ignore the pieces of a record whose type is a whole game, 0, or an opening, 1.
const MIDDLEGAME_TYPE: u8 = 2;

impl GameRecord {
    /// The game as an XQF file, whose text other programs expect in [`Encoding::GBK`].
    pub fn to_xqf(&self, encoding: Encoding) -> Result<Written<Vec<u8>>, WriteError> {
        let start = self.xiangqi_start(FORMAT)?;
        if !encoding.is_writable() {
            return Err(WriteError::WideEncoding);
        }
        let mut losses = self.lost_tags(FORMAT, &STRINGS.map(|string| string.0));
        losses.extend((!has_fresh_counters(start)).then_some(Loss::Counters));

        let mut file = File { bytes: header(start, self.outcome), encoding };
        file.string(ENCODING_NAME.0, encoding.0.name())?;
        for (name, at, room) in STRINGS {
            let Some(value) = self.field(name) else { continue };
            let kept = file.fitting(&value, room)?.to_string();
            file.string(at, &kept)?;
            losses.extend((kept != value).then_some(Loss::CutTag { name, room, value, kept }));
        }
        file.node([0, 0], [!self.moves.is_empty(), false], &self.comment)?;
        file.line(&self.moves, false)?;
        Ok(Written { contents: file.bytes, losses })
    }
}

fn number(square: Square) -> u8 {
    10 * square.file() + square.rank()
}

fn header(start: &Xiangqi, outcome: Outcome) -> Vec<u8> {
    let mut header = vec![0; HEADER_BYTES];
    header[..SIGNATURE.len()].copy_from_slice(SIGNATURE);
    let squares = listed_squares(start).map(|square| square.map_or(OFF_THE_BOARD, number));
    header[xqf::PIECES..][..squares.len()].copy_from_slice(&squares);
    header[xqf::SIDE_TO_MOVE] = start.side_to_move().index() as u8;
    header[xqf::RESULT] = match outcome {
        Outcome::Unknown => 0,
        Outcome::Win(Side::First) => 1,
        Outcome::Win(Side::Second) => 2,
        Outcome::Draw => 3,
    };
    if start.key() != Xiangqi::start().key() {
        header[xqf::RECORD_TYPE] = MIDDLEGAME_TYPE;
    }
    header
}

struct File {
    bytes: Vec<u8>,
    encoding: Encoding,
}

impl File {
    /// As many whole characters as there is room for.
    fn fitting<'t>(&self, text: &'t str, room: usize) -> Result<&'t str, WriteError> {
        let mut end = text.floor_char_boundary(room * char::MAX_LEN_UTF8);
        while self.encoding.encode_all(&text[..end])?.len() > room {
            end = text.floor_char_boundary(end - 1);
        }
        Ok(&text[..end])
    }

    fn string(&mut self, at: usize, text: &str) -> Result<(), WriteError> {
        let text = self.encoding.encode_all(text)?;
        self.bytes[at] = text.len() as u8;
        self.bytes[at + 1..][..text.len()].copy_from_slice(&text);
        Ok(())
    }

    fn node(
        &mut self,
        [from, to]: [u8; 2],
        [has_sequel, has_alternative]: [bool; 2],
        comment: &str,
    ) -> Result<(), WriteError> {
        let comment = printable(comment).replace('\n', "\r\n");
        let comment = self.encoding.encode_all(&comment)?;
        let [sequel, alternative] = xqf::PLAIN_FLAGS;
        let flags = sequel * u8::from(has_sequel) + alternative * u8::from(has_alternative);
        self.bytes.extend([from + SQUARE_OFFSETS[0], to + SQUARE_OFFSETS[1], flags, 0]);
        self.bytes.extend((comment.len() as u32).to_le_bytes());
        self.bytes.extend_from_slice(&comment);
        Ok(())
    }

    /// A move's alternatives follow its whole continuation, so the last move's come first.
    fn line(&mut self, steps: &[Step], has_later_line: bool) -> Result<(), WriteError> {
        let leads_on = |index: usize| index == 0 && has_later_line;
        for (index, step) in steps.iter().enumerate() {
            let mv = step.real_move(FORMAT)?;
            let has_alternative = step.alternatives().next().is_some() || leads_on(index);
            let links = [index + 1 < steps.len(), has_alternative];
            self.node([mv.from(), mv.to()].map(number), links, &step.remarks())?;
        }
        for (index, step) in steps.iter().enumerate().rev() {
            let mut lines = step.alternatives().peekable();
            while let Some(line) = lines.next() {
                self.line(line, lines.peek().is_some() || leads_on(index))?;
            }
        }
        Ok(())
    }
}
