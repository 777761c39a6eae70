//! Positions and moves as text.

use thiserror::Error;

use crate::fen::FenError;
use crate::{Game, Kind, Move, Piece, Side, Square};

/// The longest game that is accepted, in plies.
pub const MAX_GAME_PLIES: usize = 20_000;

/// The points on which programs differ when they write a move as two squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coordinates {
    /// Number the ranks from 1, even in a game that numbers them from 0.
    pub ranks_from_one: bool,
    /// Write a move of two pieces as the one taking the other.
    pub king_takes_rook: bool,
}

/// Why a move was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum MoveError {
    #[error("'{0}' is not a move: expected two squares of the board")]
    Malformed(String),
    #[error("'{text}' is illegal: {side} has no piece on {square}")]
    #[non_exhaustive]
    NoPiece { text: String, side: &'static str, square: String },
    #[error("'{0}' is illegal: it needs the letter of a piece to promote to")]
    NoPromotion(String),
    #[error("'{text}' is illegal: {side} is in check and stays so")]
    #[non_exhaustive]
    StillInCheck { text: String, side: &'static str },
    #[error("'{text}' is illegal: the {piece} cannot move so, or would expose its king")]
    #[non_exhaustive]
    Illegal { text: String, piece: &'static str },
    #[error("a game has at most {MAX_GAME_PLIES} plies")]
    GameTooLong,
    #[error("move {number}: {cause}")]
    #[non_exhaustive]
    InList { number: usize, cause: Box<MoveError> },
}

/// A game whose positions and moves can be read and written.
pub trait Notation: Game {
    /// The game's name, in lower case.
    const NAME: &'static str;
    /// What the sides are called, by [`Side::index`].
    const SIDE_NAMES: [&'static str; 2];
    /// The upper-case letter and the name of each kind of piece, by [`Kind::index`].
    const PIECES: &'static [(char, &'static str)];
    /// Other upper-case letters that are read as pieces.
    const OTHER_LETTERS: &'static [(char, Kind)] = &[];
    /// The number of the first player's back rank.
    const FIRST_RANK: u8;
    /// The opening position.
    const START_FEN: &'static str;

    /// Reads a position, and refuses one that breaks the rules.
    fn from_fen(fen: &str) -> Result<Self, FenError>;

    /// The position with all six fields.
    fn fen(&self) -> String;

    /// How the legal move `mv` ends when written: a square, and the piece promoted to.
    fn written_target(&self, mv: Move, _style: Coordinates) -> (Square, Option<Kind>) {
        (mv.to(), None)
    }

    /// Whether the position needs none of the rules of a shuffled opening position.
    fn is_orthodox(&self) -> bool {
        true
    }

    /// The square that a pawn has just passed, if an enemy pawn stands ready to take it there. Unlike
    /// the FEN's en passant square, it is given even if that capture is illegal.
    #[doc(hidden)]
    fn pseudo_legal_en_passant(&self) -> Option<Square> {
        None
    }

    /// The opening position.
    fn start() -> Self {
        Self::from_fen(Self::START_FEN).expect("the opening position is legal")
    }

    /// The FEN letter of `piece`: upper case for the first player.
    fn letter(piece: Piece) -> char {
        let (letter, _) = Self::PIECES[piece.kind().index()];
        if piece.side() == Side::First { letter } else { letter.to_ascii_lowercase() }
    }

    /// The piece that a FEN letter stands for.
    fn piece_from_letter(letter: char) -> Option<Piece> {
        let usual = Self::PIECES.iter().zip(0..).map(|(piece, index)| (piece.0, Kind::new(index)));
        let mut known = usual.chain(Self::OTHER_LETTERS.iter().copied());
        let (_, kind) = known.find(|(known, _)| *known == letter.to_ascii_uppercase())?;
        Some(Piece::new(if letter.is_ascii_uppercase() { Side::First } else { Side::Second }, kind))
    }

    /// The legal move `mv` in coordinates.
    fn write_move(&self, mv: Move, style: Coordinates) -> String {
        let first_rank = first_rank::<Self>(style);
        let (to, promotion) = self.written_target(mv, style);
        let mut text = mv.from().name(first_rank) + &to.name(first_rank);
        text.extend(promotion.map(|kind| Self::letter(Piece::new(Side::Second, kind))));
        text
    }

    /// A sequence of legal moves from this position, in coordinates.
    fn write_line(&self, line: &[Move], style: Coordinates) -> Vec<String> {
        let mut position = self.clone();
        let write = |&mv: &Move| {
            let text = position.write_move(mv, style);
            position.make(mv);
            text
        };
        line.iter().map(write).collect()
    }

    /// The legal move that `text` gives in coordinates, in any letter case, with or without a
    /// hyphen. Only the ranks of `style` matter: every way to write a special move is understood.
    fn parse_move(&self, text: &str, style: Coordinates) -> Result<Move, MoveError> {
        let first_rank = first_rank::<Self>(style);
        let (from, target) = split_move::<Self>(text, first_rank)
            .ok_or_else(|| MoveError::Malformed(text.into()))?;
        let mut moves = self.legal_moves();
        moves.retain(|mv| mv.from() == from);
        let written_as = |target: (Square, Option<Kind>)| {
            let styles =
                [true, false].map(|king_takes_rook| Coordinates { king_takes_rook, ..style });
            let matches = |mv: &Move| styles.iter().any(|&s| self.written_target(*mv, s) == target);
            moves.iter().copied().find(matches)
        };
        if let Some(mv) = written_as(target) {
            return Ok(mv);
        }
        let (text, side) = (text.to_string(), Self::SIDE_NAMES[self.side_to_move().index()]);
        let promotes =
            |mv: &Move| mv.to() == target.0 && self.written_target(*mv, style).1.is_some();
        Err(match self.mailbox()[from].filter(|piece| piece.side() == self.side_to_move()) {
            None => MoveError::NoPiece { text, side, square: from.name(first_rank) },
            Some(_) if moves.iter().any(promotes) => MoveError::NoPromotion(text),
            Some(_) if self.in_check() => MoveError::StillInCheck { text, side },
            Some(piece) => MoveError::Illegal { text, piece: Self::PIECES[piece.kind().index()].1 },
        })
    }

    /// Plays moves given in coordinates, or null moves such as `0000`, and shows each new position
    /// to `visit`.
    fn play_all<T: AsRef<str>>(
        &mut self,
        moves: &[T],
        style: Coordinates,
        mut visit: impl FnMut(&Self),
    ) -> Result<(), MoveError> {
        if moves.len() > MAX_GAME_PLIES {
            return Err(MoveError::GameTooLong);
        }
        for (text, number) in moves.iter().zip(1..) {
            let text = text.as_ref();
            let played = match is_null_move(text) {
                true if self.in_check() => Err(MoveError::StillInCheck {
                    text: text.into(),
                    side: Self::SIDE_NAMES[self.side_to_move().index()],
                }),
                true => Ok(None),
                false => self.parse_move(text, style).map(Some),
            };
            match played.map_err(|cause| MoveError::InList { number, cause: cause.into() })? {
                Some(mv) => _ = self.make(mv),
                None => self.pass(),
            }
            visit(self);
        }
        Ok(())
    }

    /// The board in ASCII, a line a rank, with the first player at the bottom.
    fn diagram(&self, style: Coordinates) -> Vec<String> {
        let row = |label: String, cell: &dyn Fn(u8) -> char| {
            (0..Self::FILES)
                .fold(format!("{label:>2} "), |row, file| format!("{row} {}", cell(file)))
        };
        let ranks = (0..Self::RANKS).rev().map(|rank| {
            let piece =
                |file: u8| self.mailbox()[Square::new(file, rank)].map_or('.', Self::letter);
            row((rank + first_rank::<Self>(style)).to_string(), &piece)
        });
        ranks.chain([row(String::new(), &|file| Square::new(file, 0).file_letter())]).collect()
    }
}

/// Whether the text is one of the ways in which programs write a null move.
pub fn is_null_move(text: &str) -> bool {
    ["0000", "@@@@", "null", "pass", "--"].iter().any(|null| null.eq_ignore_ascii_case(text))
}

fn first_rank<G: Notation>(style: Coordinates) -> u8 {
    if style.ranks_from_one { 1 } else { G::FIRST_RANK }
}

fn split_move<G: Notation>(text: &str, first_rank: u8) -> Option<(Square, (Square, Option<Kind>))> {
    let text = text.to_ascii_lowercase();
    let (from, rest) = Square::parse(&text, first_rank)?;
    let (to, rest) = Square::parse(rest.strip_prefix('-').unwrap_or(rest), first_rank)?;
    let promotion = match rest.strip_prefix('=').unwrap_or(rest).as_bytes() {
        [] => None,
        &[letter] => Some(G::piece_from_letter(letter.into())?.kind()),
        _ => return None,
    };
    let on_board = |square: Square| square.file() < G::FILES && square.rank() < G::RANKS;
    (on_board(from) && on_board(to)).then_some((from, (to, promotion)))
}
