//! Polyglot books: big-endian records of a key, a move, a weight and four bytes that we leave alone.

use liangyi_core::{Coordinates, Move, Notation, Side, Square};

use super::polyglot_keys::KEYS;
use super::sorted::Records;
use super::{BookFault, BookMove};

pub(super) const RECORD_BYTES: usize = 16;

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

fn key_of(record: &[u8]) -> u64 {
    record.first_chunk().copied().map_or(0, u64::from_be_bytes)
}

/// Whether a file's first records are in order, as a book's are. Those with no key are a header.
pub(super) fn is_start(bytes: &[u8]) -> bool {
    let mut records = bytes.chunks_exact(RECORD_BYTES).filter(|record| key_of(record) != 0);
    let has_move = |record: &[u8]| u16::from_be_bytes([record[8], record[9]]) >> 12 <= 4;
    bytes.len() >= RECORD_BYTES && records.clone().map(key_of).is_sorted() && records.all(has_move)
}

/// The format counts an en passant square even if the pawn that could take there is pinned.
fn key<G: Notation>(position: &G) -> u64 {
    let pieces = position.mailbox().pieces().map(|(piece, square)| {
        let kind = 2 * piece.kind().index() + usize::from(piece.side() == Side::First);
        64 * kind + square.place::<G>()
    });
    let fen = position.fen();
    let rights = fen.split(' ').nth(2).unwrap_or_default();
    let castling = rights.chars().filter_map(|right| Some(CASTLING + "KQkq".find(right)?));
    let en_passant =
        position.pseudo_legal_en_passant().map(|square| EN_PASSANT + usize::from(square.file()));
    let turn = (position.side_to_move() == Side::First).then_some(WHITE_TO_MOVE);
    pieces.chain(castling).chain(en_passant).chain(turn).fold(0, |key, index| key ^ KEYS[index])
}

/// A repertoire does not tell a position from its twins with an illegal en passant capture, which
/// have the same moves. These are the keys of them all.
fn keys_with_twins<G: Notation>(position: &G) -> Vec<u64> {
    let (fen, side, board) = (position.fen(), position.side_to_move(), position.mailbox());
    let rank = side.own_rank(4, G::RANKS);
    let is_pawn = |file: u8, side: Side| {
        board[Square::new(file, rank)]
            .is_some_and(|piece| piece.side() == side && G::PIECES[piece.kind().index()].0 == 'P')
    };
    let twin = |file: u8| {
        let passed = Square::new(file, rank).step(0, side.forward()).name(G::FIRST_RANK);
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[3] = &passed;
        G::from_fen(&fields.join(" "))
            .ok()
            .filter(|twin| twin.fen() == fen && twin.pseudo_legal_en_passant().is_some())
    };
    let twins = (0..G::FILES).filter(|&file| is_pawn(file, !side)).filter_map(twin);
    let mut keys: Vec<u64> = twins.map(|twin| key(&twin)).collect();
    keys.extend(Some(key(position)).filter(|own| !keys.contains(own)));
    keys
}

/// Castling should be the king taking its own rook, but some books give the king's own step.
fn code<G: Notation>(position: &G, mv: Move, king_takes_rook: bool) -> u16 {
    let square = |square: Square| square.place::<G>() as u16;
    let mut style = Coordinates::default();
    style.king_takes_rook = king_takes_rook;
    let (to, promotion) = position.written_target(mv, style);
    promotion.map_or(0, |kind| kind.index() as u16) << 12 | square(mv.from()) << 6 | square(to)
}

pub(super) fn probe<G: Notation>(
    records: &Records,
    position: &G,
) -> Result<Vec<BookMove>, BookFault> {
    let legal = position.legal_moves();
    let read = |record: Vec<u8>| {
        let [stored, weight] = [8, 10].map(|at| u16::from_be_bytes([record[at], record[at + 1]]));
        Some(BookMove::new(
            *legal.iter().find(|&&mv| {
                [true, false].iter().any(|&style| code(position, mv, style) == stored)
            })?,
            weight.into(),
        ))
    };
    Ok(records.with_key(key(position), key_of)?.into_iter().filter_map(read).collect())
}

/// The records of a position. Weights are scaled down together to fit, and none becomes 0.
pub(super) fn records<G: Notation>(position: &G, moves: &[BookMove]) -> Vec<[u8; RECORD_BYTES]> {
    let most = u64::from(u16::MAX);
    let heaviest = moves.iter().map(|entry| u64::from(entry.weight)).fold(most, u64::max);
    let record = |key: u64, entry: &BookMove| {
        let weight = (u64::from(entry.weight) * most).div_ceil(heaviest);
        let number = u128::from(key) << 64
            | u128::from(code(position, entry.mv, true)) << 48
            | u128::from(weight) << 32;
        number.to_be_bytes()
    };
    let keys = keys_with_twins(position).into_iter();
    keys.flat_map(|key| moves.iter().map(move |entry| record(key, entry))).collect()
}

pub(super) fn join(mut records: Vec<[u8; RECORD_BYTES]>) -> Vec<u8> {
    records.sort_by_key(|record| (key_of(record), std::cmp::Reverse([record[10], record[11]])));
    records.into_flattened()
}
