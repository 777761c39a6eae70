//! Why a position, a move or a file is refused.
//!
//! The errors have their own English, so only the other languages have these messages.

use std::fmt::Display;
use std::io;

use liangyi_core::fen::FenError;
use liangyi_core::{Coordinates, MAX_GAME_PLIES, Move, MoveError, Notation, Side};
use liangyi_records::book::{BookError, BookFault};
use liangyi_records::epd::{BadLine, EpdError};
use liangyi_records::files::FileError;
use liangyi_records::notation::{self, NotationError, Style, Why};
use liangyi_records::read::{Fault, RecordError};
use liangyi_records::{GameKind, Position, with_game};

use super::Words;

/// A message in the language if there is one, or else the error's own.
macro_rules! translate {
    ($words:expr, $error:expr, $id:expr $(, $name:ident = $value:expr)*) => {
        $words.find($id, &[$((stringify!($name), super::Argument::from($value))),*])
            .unwrap_or_else(|| $error.to_string())
    };
}

/// The side that an error calls `red`, `white` or `black`.
fn side_named(name: &str) -> Side {
    if name == "black" { Side::Second } else { Side::First }
}

impl Words {
    /// Reads a FEN of either game, or says why it is refused.
    pub fn read_fen(self, fen: &str) -> Result<Position, String> {
        let words = Self::new(self.language, GameKind::of_fen(fen).unwrap_or(self.game));
        Position::from_fen(fen, self.game).map_err(|error| {
            translate!(self, format!("bad FEN: {error}"), "fen-bad", why = words.bad_fen(&error))
        })
    }

    /// Why a FEN of this game is refused.
    pub fn bad_fen(self, error: &FenError) -> String {
        let name = |side: &str| self.side(side_named(side));
        match error {
            FenError::FieldCount(found) => translate!(self, error, "fen-fields", found = found),
            FenError::RowCount { found, expected, .. } => {
                translate!(self, error, "fen-rows", found = found, expected = expected)
            }
            FenError::RowLength { row, found, expected, .. } => {
                translate!(self, error, "fen-row", row = row, found = found, expected = expected)
            }
            FenError::UnknownPiece(letter) => {
                translate!(self, error, "fen-piece", text = letter.to_string())
            }
            FenError::UnknownSide(text) => translate!(self, error, "fen-side", text = text),
            FenError::BadField { text, expected } => {
                let expected = self.translate("fen", expected);
                translate!(self, error, "fen-field", text = text, expected = expected)
            }
            FenError::MissingKing { side, .. } => {
                let king = self.piece(side_named(side), "king");
                translate!(self, error, "fen-no-king", side = name(side), piece = king)
            }
            FenError::TooMany { side, pieces } => {
                let piece = match pieces.contains(' ') {
                    true => self.translate("fen", pieces),
                    false => self.piece(side_named(side), pieces.trim_end_matches('s')),
                };
                translate!(self, error, "fen-too-many", side = name(side), piece = piece)
            }
            FenError::Misplaced { side, piece, square, .. } => {
                let (side, piece) = (name(side), self.piece(side_named(side), piece));
                translate!(self, error, "fen-misplaced", side = side, piece = piece, at = square)
            }
            FenError::OpponentInCheck { side } => {
                translate!(self, error, "fen-in-check", side = name(side))
            }
            _ => error.to_string(),
        }
    }

    /// Reads a move in any notation and any letter case, or says why it cannot be played.
    pub fn read_move(self, position: &Position, text: &str) -> Result<Move, String> {
        with_game!(&*position, |game| {
            notation::parse(game, text)
                .or_else(|error| notation::parse(game, &text.to_uppercase()).or(Err(error)))
                .map_err(|error| self.bad_move(game, text, &error))
        })
    }

    /// Why a move cannot be played in this position.
    fn bad_move<G: Notation>(self, position: &G, text: &str, error: &NotationError) -> String {
        let Some(why) = notation::why(position, error, Style::Coordinates) else {
            return self.bad_notation(error);
        };
        let mover = position.side_to_move();
        let (id, detail) = match &why {
            Why::Ambiguous => ("move-which", String::new()),
            Why::ForeignLetter(letters) => ("move-letters", letters.clone()),
            Why::NoPromotion => ("move-promotion", String::new()),
            Why::NoPiece { square, .. } => ("move-no-piece", square.clone()),
            Why::InCheck(_) => ("move-in-check", String::new()),
            Why::CannotMove(piece) => ("move-cannot", self.piece(mover, piece)),
            Why::CannotCastle(_) => ("move-no-castling", String::new()),
            Why::NoSuchPiece(_) => ("move-no-such-piece", String::new()),
        };
        // Of a move in coordinates, the game's own error says more.
        let english = match position.parse_move(text, Coordinates::default()) {
            Ok(_) | Err(MoveError::Malformed(_)) => format!("{error}: {why}"),
            Err(own) => own.to_string(),
        };
        let why = translate!(self, why, id, side = self.side(mover), detail = detail);
        translate!(self, english, "move-refused", what = self.bad_notation(error), why = why)
    }

    /// `what: why`
    #[doc(hidden)]
    pub fn because(self, what: impl Display, why: impl Display) -> String {
        crate::say!(self, "because", what = what.to_string(), why = why.to_string())
    }

    fn bad_notation(self, error: &NotationError) -> String {
        match error {
            NotationError::Malformed(text) => translate!(self, error, "move-unread", text = text),
            NotationError::Illegal(text) => translate!(self, error, "move-illegal", text = text),
            NotationError::Ambiguous(text) => translate!(self, error, "move-several", text = text),
            _ => error.to_string(),
        }
    }

    /// Why a file cannot be read or written.
    #[doc(hidden)]
    pub fn bad_file(self, error: &FileError) -> String {
        let (verb, cause) = error.parts();
        let (verb, file) = (verb.replace(' ', "-"), error.path().display().to_string());
        translate!(self, error, "file-bad", verb = verb, file = file, why = self.bad_io(cause))
    }

    /// What the system, or a check of ours, has against a file.
    #[doc(hidden)]
    pub fn bad_io(self, error: &io::Error) -> String {
        let by_kind = self.translation("file", &error.kind().to_string());
        by_kind.unwrap_or_else(|| self.translate("file", &error.to_string()))
    }

    /// Why a book cannot be used.
    #[doc(hidden)]
    pub fn bad_book(self, error: &BookError) -> String {
        match error {
            BookError::File(error) => self.bad_file(error),
            BookError::Contents { path, fault: BookFault::Io(cause), .. } => {
                self.because(path.display(), self.bad_io(cause))
            }
            BookError::Contents { path, fault, .. } => {
                self.because(path.display(), self.translate("book", &fault.to_string()))
            }
            _ => error.to_string(),
        }
    }

    /// What is wrong with a line of a file of positions.
    #[doc(hidden)]
    pub fn bad_line(self, bad: &BadLine) -> String {
        let why = match &bad.error {
            EpdError::Fen(error) => self.bad_fen(error),
            other => self.translate("line", &other.to_string()),
        };
        translate!(self, bad, "line-bad", line = bad.line, why = why)
    }

    /// What is wrong with a game record, and where.
    pub fn bad_record(self, error: &RecordError) -> String {
        let flag = |is_so: bool| if is_so { "yes" } else { "no" };
        translate!(
            self,
            error,
            "record-bad",
            number = error.game,
            line = error.line.unwrap_or(0),
            round = error.move_number.unwrap_or(0),
            variation = flag(error.is_in_variation),
            warning = flag(error.is_warning),
            fault = self.fault(&error.fault)
        )
    }

    fn fault(self, fault: &Fault) -> String {
        match fault {
            Fault::Move(error) => self.bad_notation(error),
            Fault::Fen(error) => translate!(self, fault, "fen-bad", why = self.bad_fen(error)),
            Fault::OtherSide(text) => translate!(self, fault, "record-other-side", text = text),
            Fault::Variant(text) => translate!(self, fault, "record-variant", text = text),
            Fault::TooLong => translate!(self, fault, "record-too-long", plies = MAX_GAME_PLIES),
            Fault::Misnumbered { found, due, .. } => {
                translate!(self, fault, "record-misnumbered", found = found, due = due)
            }
            Fault::NoMove(round) => translate!(self, fault, "record-no-move", round = round),
            Fault::LoneWord(text) => translate!(self, fault, "record-lone-word", text = text),
            Fault::InSentence { word, is_played, .. } => {
                let id = if *is_played { "record-played" } else { "record-not-played" };
                translate!(self, fault, id, text = word)
            }
            _ => self.translate("record", &fault.to_string()),
        }
    }
}
