//! The parts of Forsyth-Edwards Notation that all games share.

use std::fmt::Write;

use thiserror::Error;

use crate::{Kind, Notation, Piece, Side, Square};

/// Why a FEN was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum FenError {
    #[error("a FEN has two to six fields, the board and the side to move first; found {0}")]
    FieldCount(usize),
    #[error("the board has {found} rows, but {game} has {expected}")]
    #[non_exhaustive]
    RowCount { found: usize, expected: u8, game: &'static str },
    #[error("row {row} of the board has {found} squares instead of {expected}")]
    #[non_exhaustive]
    RowLength { row: usize, found: usize, expected: u8 },
    #[error("'{0}' is not a piece")]
    UnknownPiece(char),
    #[error("the side to move is '{0}', not w, r or b")]
    UnknownSide(String),
    #[error("'{text}' is not {expected}")]
    BadField { text: String, expected: &'static str },
    #[error("{side} has no king")]
    #[non_exhaustive]
    MissingKing { side: &'static str },
    #[error("{side} has more {pieces} than the game allows")]
    TooMany { side: &'static str, pieces: String },
    #[error("a {side} {piece} can never stand on {square}")]
    #[non_exhaustive]
    Misplaced { side: &'static str, piece: &'static str, square: String },
    #[error("{side} is in check but it is not {side}'s turn")]
    OpponentInCheck { side: &'static str },
}

/// A FEN as it was written, before a game has checked it against its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup<'a> {
    /// The pieces with their squares.
    pub pieces: Vec<(Piece, Square)>,
    /// Whose turn it is.
    pub side_to_move: Side,
    /// The two fields between the side and the counters; `-` where they were left out.
    pub rights: [&'a str; 2],
    /// The halfmove clock: the plies counted towards the move limit.
    #[doc(alias = "halfmove clock")]
    pub idle_plies: u16,
    /// The plies since the start of the game.
    pub game_plies: u32,
}

impl<'a> Setup<'a> {
    /// Reads a FEN of two to six fields. Counters that make no sense count as a fresh start.
    pub fn parse<G: Notation>(fen: &'a str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let (board, side, rest) = match fields.as_slice() {
            [board, side, rest @ ..] if rest.len() <= 4 => (board, side, rest),
            _ => return Err(FenError::FieldCount(fields.len())),
        };
        let pieces = parse_board::<G>(board)?;
        let side_to_move = match side.to_ascii_lowercase().as_str() {
            "w" | "r" => Side::First,
            "b" => Side::Second,
            _ => return Err(FenError::UnknownSide(side.to_string())),
        };
        // Some programs leave out the rights and go straight to the counters.
        let present = rest.iter().take(2).take_while(|field| field.parse::<i64>().is_err()).count();
        let (rights, counters) = rest.split_at(present);
        let counter = |index: usize| counters.get(index).and_then(|text| text.parse::<u16>().ok());
        let full_moves = u32::from(counter(1).unwrap_or(1).saturating_sub(1));
        Ok(Self {
            pieces,
            side_to_move,
            rights: [0, 1].map(|index| rights.get(index).copied().unwrap_or("-")),
            idle_plies: counter(0).unwrap_or(0),
            game_plies: 2 * full_moves + side_to_move.index() as u32,
        })
    }

    /// Checks that each side has its `king`, at most `most(kind)` pieces of a kind, and each piece
    /// where it `may_stand`.
    pub fn check_pieces<G: Notation>(
        &self,
        king: Kind,
        most: impl Fn(Kind) -> usize,
        may_stand: impl Fn(Piece, Square) -> bool,
    ) -> Result<(), FenError> {
        let count = |piece: Piece| self.pieces.iter().filter(|(other, _)| *other == piece).count();
        if let Some(side) = Side::BOTH.into_iter().find(|&side| count(Piece::new(side, king)) == 0)
        {
            return Err(FenError::MissingKing { side: G::SIDE_NAMES[side.index()] });
        }
        for &(piece, square) in &self.pieces {
            let side = G::SIDE_NAMES[piece.side().index()];
            let (_, name) = G::PIECES[piece.kind().index()];
            if count(piece) > most(piece.kind()) {
                return Err(FenError::TooMany { side, pieces: format!("{name}s") });
            }
            if !may_stand(piece, square) {
                let square = square.name(G::FIRST_RANK);
                return Err(FenError::Misplaced { side, piece: name, square });
            }
        }
        Ok(())
    }
}

fn parse_board<G: Notation>(board: &str) -> Result<Vec<(Piece, Square)>, FenError> {
    let found = board.split('/').count();
    if found != usize::from(G::RANKS) {
        return Err(FenError::RowCount { found, expected: G::RANKS, game: G::NAME });
    }
    let mut pieces = Vec::new();
    for (row, (text, rank)) in board.split('/').zip((0..G::RANKS).rev()).enumerate() {
        let mut file: usize = 0;
        for letter in text.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file += gap as usize;
                continue;
            }
            let piece = G::piece_from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
            if file < usize::from(G::FILES) {
                pieces.push((piece, Square::new(file as u8, rank)));
            }
            file += 1;
        }
        if file != usize::from(G::FILES) {
            return Err(FenError::RowLength { row: row + 1, found: file, expected: G::FILES });
        }
    }
    Ok(pieces)
}

/// Writes all six fields of a FEN; the arguments are those of a [`Setup`].
pub fn write<G: Notation>(
    position: &G,
    rights: [&str; 2],
    idle_plies: u16,
    game_plies: u32,
) -> String {
    let mut fen = String::new();
    for rank in (0..G::RANKS).rev() {
        let row: Vec<Option<Piece>> =
            (0..G::FILES).map(|file| position.mailbox()[Square::new(file, rank)]).collect();
        for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
            fen.push(run[0].map_or((b'0' + run.len() as u8) as char, G::letter));
        }
        fen.push(if rank == 0 { ' ' } else { '/' });
    }
    let side = ['w', 'b'][position.side_to_move().index()];
    let move_number = game_plies / 2 + 1;
    let _ = write!(fen, "{side} {} {} {idle_plies} {move_number}", rights[0], rights[1]);
    fen
}
