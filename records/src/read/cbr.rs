//! CCBridge's binary record, CBR: a header, a board, and then a tree of moves.

use liangyi_core::{Side, Square};

use super::draft::{Draft, board_field};
use super::preorder::{self, Node, take_four};
use super::{Fault, MAX_RECORD_BYTES};
use crate::Outcome;

pub(super) const SIGNATURE: &[u8] = b"CCBridge Record\0";
const HEADER_BYTES: usize = 2214;
const SQUARES: usize = 90;

// Places in the header.
const VERSION: usize = 19;
const RESULT: usize = 2076;
const SIDE_TO_MOVE: usize = 2112;
const MOVE_NUMBER: usize = 2116;
const BOARD: usize = 2120;

/// The header's strings: the tag, where it is, and its room. After its end the room holds rubbish.
const STRINGS: [(&str, usize, usize); 12] = [
    ("Title", 180, 128),
    ("Category", 308, 256),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("Red", 1076, 64),
    ("RedTeam", 1140, 64),
    ("Black", 1300, 64),
    ("BlackTeam", 1364, 64),
    ("Annotator", 1652, 64),
    ("Author", 1780, 64),
];

// A node's flags.
const ENDS_LINE: u8 = 1;
const HAS_ALTERNATIVE: u8 = 2;
const HAS_COMMENT: u8 = 4;

const DAMAGED: Fault = Fault::Syntax("the CCBridge record is damaged or cut short");
pub(super) const JOINED: Fault =
    Fault::Syntax("several CCBridge files have been joined into one; give them one by one");
const OTHER_VERSION: Fault = Fault::Syntax(
    "it is a CCBridge record, but not of version 2, the only one that is read; export it from CCBridge as XQF or PGN",
);

pub(super) fn read(bytes: Result<Vec<u8>, Fault>) -> Draft {
    let mut draft = Draft::of_xiangqi(0);
    if let Err(fault) = bytes.and_then(|bytes| fill(&mut draft, &bytes)) {
        draft.fail(fault, 0);
    }
    draft
}

fn fill(draft: &mut Draft, bytes: &[u8]) -> Result<(), Fault> {
    match bytes.get(VERSION).filter(|_| bytes.starts_with(SIGNATURE)) {
        None => return Err(DAMAGED),
        Some(2) if bytes.len() > MAX_RECORD_BYTES => return Err(Fault::TooLarge),
        Some(2) => {}
        Some(_) => return Err(OTHER_VERSION),
    }
    let (header, body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or(DAMAGED)?;
    if memchr::memmem::find(body, SIGNATURE).is_some() {
        return Err(JOINED);
    }
    for (name, at, room) in STRINGS {
        let value = text(&header[at..][..room]);
        if !value.trim().is_empty() {
            draft.set_tag(name, value.trim());
        }
    }
    draft.outcome = match header[RESULT] {
        1 => Outcome::Win(Side::First),
        2 => Outcome::Win(Side::Second),
        3 => Outcome::Draw,
        _ => Outcome::Unknown,
    };
    let nodes = preorder::nodes(body, take_node).ok_or(DAMAGED)?;
    // A library's prefaces and chapter headings are records with no pieces and no moves.
    let is_only_text = nodes.len() == 1 && header[BOARD..][..SQUARES] == [0; SQUARES];
    if !is_only_text {
        draft.set_tag("FEN", &fen(header).ok_or(DAMAGED)?);
    }
    preorder::add(draft, &nodes, text);
    Ok(())
}

/// UTF-16, up to a zero.
fn text(bytes: &[u8]) -> String {
    let (units, _) = bytes.as_chunks();
    let units = units.iter().map(|&unit| u16::from_le_bytes(unit)).take_while(|&unit| unit != 0);
    String::from_utf16_lossy(&units.collect::<Vec<u16>>())
}

fn fen(header: &[u8; HEADER_BYTES]) -> Option<String> {
    let letter = |&code: &u8| match code {
        0 => Some(b'1'),
        0x11..=0x17 => Some(b"RNBAKCP"[usize::from(code - 0x11)]),
        0x21..=0x27 => Some(b"rnbakcp"[usize::from(code - 0x21)]),
        _ => None,
    };
    let letters: Vec<u8> = header[BOARD..][..SQUARES].iter().map(letter).collect::<Option<_>>()?;
    let side = if header[SIDE_TO_MOVE] == 2 { 'b' } else { 'w' };
    let number = u16::from_le_bytes([header[MOVE_NUMBER], header[MOVE_NUMBER + 1]]).max(1);
    Some(format!("{} {side} - - 0 {number}", board_field(letters.as_chunks().0)))
}

fn take_node<'a>(body: &mut &'a [u8]) -> Option<Node<'a>> {
    let [flags, _, from, to] = take_four(body)?;
    let length = if flags & HAS_COMMENT != 0 { u32::from_le_bytes(take_four(body)?) } else { 0 };
    Some(Node {
        squares: [from, to]
            .map(|at| (usize::from(at) < SQUARES).then(|| Square::new(at % 9, 9 - at / 9))),
        has_sequel: flags & ENDS_LINE == 0,
        has_alternative: flags & HAS_ALTERNATIVE != 0,
        comment: body.split_off(..length as usize)?,
    })
}
