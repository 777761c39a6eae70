//! XQStudio's binary records: a header, and then a tree of moves, scrambled from version 11 on.

use liangyi_core::{Side, Square};

use super::draft::Draft;
use super::preorder::{self, Node, take_four};
use super::{Fault, MAX_RECORD_BYTES};
use crate::{Encoding, Outcome};

pub(crate) const HEADER_BYTES: usize = 1024;
const KEY_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";

// Places in the header.
pub(crate) const PIECES: usize = 16;
pub(crate) const SIDE_TO_MOVE: usize = 50;
pub(crate) const RESULT: usize = 51;
pub(crate) const RECORD_TYPE: usize = 64;
/// The place and room of a string that only we write, in bytes that other programs leave unused.
/// It spares a guess, which a few characters can mislead.
pub(crate) const ENCODING_NAME: (usize, usize) = (1008, 15);

/// What is added to the squares that a move goes from and to.
pub(crate) const SQUARE_OFFSETS: [u8; 2] = [24, 32];
/// A node's flags for a continuation and for an alternative, up to version 10.
pub(crate) const PLAIN_FLAGS: [u8; 2] = [0xF0, 0x0F];

/// The header's strings: the tag, where its length byte is, and its room.
pub(crate) const STRINGS: [(&str, usize, usize); 11] = [
    ("Title", 80, 63),
    ("Event", 208, 63),
    ("Date", 272, 15),
    ("Site", 288, 15),
    ("Red", 304, 15),
    ("Black", 320, 15),
    ("TimeRule", 336, 63),
    ("RedTime", 400, 15),
    ("BlackTime", 416, 15),
    ("Annotator", 464, 15),
    ("Author", 480, 15),
];

pub(crate) fn is_xqf(start: &[u8]) -> bool {
    start.starts_with(b"XQ") && start.contains(&0)
}

#[derive(Default)]
struct Keys {
    piece: u8,
    from: u8,
    to: u8,
    comment: u32,
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &[u8; HEADER_BYTES]) -> Self {
        let [sum, piece, from, to] = [12, 13, 14, 15].map(|at| header[at]);
        let scramble = |x: u8, factor: u8| {
            x.wrapping_mul(x).wrapping_mul(54).wrapping_add(221).wrapping_mul(factor)
        };
        let piece_key = scramble(piece, piece);
        let from_key = scramble(from, piece_key);
        let mask = |index: usize| header[12 + index % 4] & header[3] | header[8 + index % 4];
        Self {
            piece: piece_key,
            from: from_key,
            to: scramble(to, from_key),
            comment: (256 * u32::from(sum) + u32::from(piece)) % 32_000 + 767,
            stream: std::array::from_fn(|index| KEY_TEXT[index] & mask(index)),
        }
    }
}

fn square(number: u8) -> Option<Square> {
    (number < 90).then(|| Square::new(number / 10, number % 10))
}

pub(super) fn read(bytes: &[u8], encoding: Option<Encoding>) -> Draft {
    let mut draft = Draft::of_xiangqi(0);
    if let Err(fault) = fill(&mut draft, bytes, encoding) {
        draft.fail(fault, 0);
    }
    draft
}

fn fill(draft: &mut Draft, bytes: &[u8], encoding: Option<Encoding>) -> Result<(), Fault> {
    let cut_short = Fault::Syntax("the XQF file is damaged or cut short");
    let (header, body) =
        bytes.split_first_chunk().filter(|_| is_xqf(bytes)).ok_or(cut_short.clone())?;
    if bytes.len() > MAX_RECORD_BYTES {
        return Err(Fault::TooLarge);
    }
    let version = header[2];
    let keys = if version > 10 { Keys::of(header) } else { Keys::default() };
    let body: Vec<u8> = body
        .iter()
        .zip(keys.stream.iter().cycle())
        .map(|(byte, key)| byte.wrapping_sub(*key))
        .collect();
    let nodes = preorder::nodes(&body, |body| take_node(body, version, &keys)).ok_or(cut_short)?;

    let string = |at: usize, room: usize| &header[at + 1..][..room.min(header[at].into())];
    // XQStudio writes in the system's code page, which in Taiwan is Big5. A string that fills its
    // room may end in half a character, which would rule out the true encoding.
    let texts = STRINGS
        .iter()
        .map(|&(_, at, room)| Some(string(at, room)).filter(|text| text.len() < room))
        .chain(nodes.iter().map(|node| Some(node.comment)));
    let sample = texts.flatten().collect::<Vec<&[u8]>>().join(&b' ');
    let shown = (!sample.is_ascii()).then(|| Encoding::guess_chinese(&sample));
    let name = String::from_utf8_lossy(string(ENCODING_NAME.0, ENCODING_NAME.1));
    let encoding = encoding.or(name.parse().ok()).or(shown).unwrap_or(Encoding::GBK);
    let decode = |bytes: &[u8]| encoding.decode(bytes).replace('\0', "");
    for (name, at, room) in STRINGS.into_iter().filter(|entry| header[entry.1] > 0) {
        draft.set_tag(name, decode(string(at, room)).trim_end_matches(char::REPLACEMENT_CHARACTER));
    }
    draft.outcome = match header[RESULT] {
        1 => Outcome::Win(Side::First),
        2 => Outcome::Win(Side::Second),
        3 | 4 => Outcome::Draw,
        _ => Outcome::Unknown,
    };
    draft.opens_with_dots = header[SIDE_TO_MOVE] == 1 && nodes.len() == 1;
    let turn = if version >= 12 { usize::from(keys.piece) + 1 } else { 0 };
    draft.set_pieces(std::array::from_fn(|piece| {
        square(header[PIECES + (piece + 32 - turn % 32) % 32].wrapping_sub(keys.piece))
    }));
    preorder::add(draft, &nodes, decode);
    Ok(())
}

fn take_node<'a>(body: &mut &'a [u8], version: u8, keys: &Keys) -> Option<Node<'a>> {
    let [from, to, flags, _] = take_four(body)?;
    let [sequel, alternative] = if version > 10 { [0x80, 0x40] } else { PLAIN_FLAGS };
    let length = match version <= 10 || flags & 0x20 != 0 {
        true => u32::from_le_bytes(take_four(body)?).checked_sub(keys.comment)?,
        false => 0,
    };
    Some(Node {
        squares: [
            square(from.wrapping_sub(SQUARE_OFFSETS[0]).wrapping_sub(keys.from)),
            square(to.wrapping_sub(SQUARE_OFFSETS[1]).wrapping_sub(keys.to)),
        ],
        has_sequel: flags & sequel != 0,
        has_alternative: flags & alternative != 0,
        comment: body.split_off(..length as usize)?,
    })
}
