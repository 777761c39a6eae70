//! The Xiangqi books that are SQLite databases: OBK with its twin pfBook, and XQB.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use liangyi_core::{Move, Notation, Piece, Side, Square};
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags};

use super::elephanteye::{self, PIECE_KEYS};
use super::mirror::Mirror;
use super::{BookFault, BookMove, Results};

/// Each kind's table, and the query for the rows of a key.
const KINDS: [(&str, &str); 3] = [
    ("bhobk", "SELECT vmove, vscore, vwin, vdraw, vlost FROM bhobk WHERE vkey = ? AND vvalid = 1"),
    (
        "pfBook",
        "SELECT vmove, vscore, vwin, vdraw, vlost FROM pfBook WHERE vkey = ? AND vvalid = 1",
    ),
    ("book", "SELECT move, score, win, draw, lost FROM book WHERE key = ? AND valid = 1"),
];

/// OBK's keys for the pieces, and then for Red's turn. Each is five draws of Microsoft's `rand`.
static OBK_KEYS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut state: u32 = 0;
    let mut draw = || {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        u64::from(state >> 16 & 0x7FFF)
    };
    (0..=PIECE_KEYS).map(|_| (0..5).fold(0, |key, part| key ^ draw() << (15 * part))).collect()
});

fn unreadable(error: rusqlite::Error) -> BookFault {
    BookFault::Database(error.to_string())
}

pub(super) struct Database {
    connection: Connection,
    table: &'static str,
    query: &'static str,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self, BookFault> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .map_err(unreadable)?;
        // A book that another program has locked must not hold up a move.
        connection.busy_timeout(Duration::ZERO).map_err(unreadable)?;
        // A view in a table's place could run for ever.
        let listing =
            "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE";
        for (table, query) in KINDS {
            if connection
                .prepare(listing)
                .and_then(|mut it| it.exists([table]))
                .map_err(unreadable)?
            {
                return Ok(Self { connection, table, query });
            }
        }
        Err(BookFault::NotABook)
    }

    pub fn probe<G: Notation>(&self, position: &G) -> Result<Vec<BookMove>, BookFault> {
        if self.table == "book" {
            let (key, square) = xqb_key(position);
            let on_board =
                |byte: u8| (byte / 16 < 10 && byte % 16 < 9).then(|| square(byte / 16, byte % 16));
            return self.rows(Value::Blob(key), |[from, to]| {
                Some(Move::new(on_board(from)?, on_board(to)?))
            });
        }
        let mut moves = Vec::new();
        for mirror in Mirror::BOTH {
            let key = obk_key(position, mirror);
            let decode = |squares: [u8; 2]| {
                let [from, to] = squares.map(elephanteye::square);
                Some(mirror.mv(Move::new(from?, to?)))
            };
            moves.extend(self.rows(Value::Integer(key.cast_signed()), decode)?);
            // Most writers store a key with its top bit set as the float with the same bits.
            if key.cast_signed() < 0 {
                moves.extend(self.rows(Value::Real(f64::from_bits(key)), decode)?);
            }
        }
        Ok(moves)
    }

    fn rows(
        &self,
        key: Value,
        decode: impl Fn([u8; 2]) -> Option<Move>,
    ) -> Result<Vec<BookMove>, BookFault> {
        let (mut statement, mut moves) =
            (self.connection.prepare_cached(self.query).map_err(unreadable)?, Vec::new());
        let mut rows = statement.query([key]).map_err(unreadable)?;
        while let Some(row) = rows.next().map_err(unreadable)? {
            let [stored, score, wins, draws, losses] =
                std::array::from_fn(|column| row.get::<usize, i64>(column).unwrap_or(0));
            let count = |number: i64| number.clamp(0, u32::MAX.into()) as u32;
            moves.extend(decode((stored as u16).to_be_bytes()).map(|mv| BookMove {
                mv,
                weight: count(score),
                is_playable: score >= 0,
                results: Some(Results::from_counts([wins, draws, losses, 0].map(count))),
            }));
        }
        Ok(moves)
    }
}

fn obk_key<G: Notation>(position: &G, mirror: Mirror) -> u64 {
    let turn = (position.side_to_move() == Side::First).then_some(PIECE_KEYS);
    elephanteye::key_indexes(position, mirror)
        .chain(turn)
        .fold(0, |key, index| key ^ OBK_KEYS[index])
}

/// XQB's key is the board, turned so that the mover is at the bottom and mirrored to a standard
/// side. With it comes the square that a row and a column of that board stand for.
fn xqb_key<G: Notation>(position: &G) -> (Vec<u8>, impl Fn(u8, u8) -> Square) {
    let mover = position.side_to_move();
    let turned = move |row: u8, column: u8| match mover {
        Side::First => Square::new(column, 9 - row),
        Side::Second => Square::new(8 - column, row),
    };
    let code = |square: Square| {
        position.mailbox()[square].map_or(0, |piece| {
            let kind =
                "RNBAKCP".find(G::letter(Piece::new(Side::First, piece.kind()))).unwrap_or(0);
            kind as u8 + if piece.side() == mover { 1 } else { 9 }
        })
    };
    let cells =
        |columns: u8| (0..10).flat_map(move |row| (0..columns).map(move |column| (row, column)));
    let mut pairs =
        cells(4).map(|(row, column)| (code(turned(row, column)), code(turned(row, 8 - column))));
    let mirror =
        Mirror(pairs.find(|(left, right)| left != right).is_some_and(|(left, right)| right > left));
    let square = move |row: u8, column: u8| mirror.square(turned(row, column));

    let bits: Vec<u8> = cells(9)
        .map(|(row, column)| code(square(row, column)))
        .flat_map(|code| {
            (0..if code == 0 { 1 } else { 5 }).rev().map(move |bit| (code | 16) >> bit & 1)
        })
        .collect();
    let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum();
    (bits.chunks(8).map(byte).collect(), square)
}

#[cfg(test)]
mod tests {
    use liangyi_core::{Coordinates, Game};
    use liangyi_xiangqi::Xiangqi;

    use super::*;
    use crate::Position;
    use crate::book::Book;

    const START: u64 = 0x628D_04D7_C9C1_44AE;
    const AFTER_H2E2: u64 = 0xA1EA_D1F6_470E_07EE;

    fn after(mv: &str) -> Xiangqi {
        let mut position = Xiangqi::start();
        position.make(position.parse_move(mv, Coordinates::default()).unwrap());
        position
    }

    #[test]
    fn obk_keys_are_the_published_ones() {
        assert_eq!([OBK_KEYS[0], OBK_KEYS[3584]], [0x7130_B4BD_8F13_8026, 0xA0CE_2AF9_0C45_2F58]);
        assert_eq!(
            [Xiangqi::start(), after("h2e2")].map(|at| obk_key(&at, Mirror(false))),
            [START, AFTER_H2E2]
        );
    }

    #[test]
    fn a_locked_book_is_not_waited_for() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let writer = Connection::open(file.path()).unwrap();
        writer.execute("CREATE TABLE bhobk(vkey)", []).unwrap();
        let Database { connection, .. } = Database::open(file.path()).unwrap();
        assert_eq!(connection.pragma_query_value(None, "busy_timeout", |row| row.get(0)), Ok(0));
        writer.execute("BEGIN EXCLUSIVE", []).unwrap();
        assert!(Book::open(file.path()).is_err_and(|error| error.to_string().contains("locked")));
    }

    #[test]
    fn an_obk_is_read_by_either_kind_of_key_and_in_the_mirror() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let connection = Connection::open(file.path()).unwrap();
        connection
            .execute(
                "CREATE TABLE bhobk(vkey INTEGER, vmove, vscore, vwin, vdraw, vlost, vvalid)",
                [],
            )
            .unwrap();
        for (key, mv, is_valid) in [
            (Value::Integer(START as i64), 0xAAA7, 1),
            (Value::Real(f64::from_bits(AFTER_H2E2)), 0x3A59, 1),
            (Value::Integer(AFTER_H2E2 as i64), 0x5A57, 1),
            (Value::Integer(AFTER_H2E2 as i64), 0x3455, 0),
        ] {
            connection
                .execute("INSERT INTO bhobk VALUES (?, ?, 5, 3, 2, 1, ?)", (key, mv, is_valid))
                .unwrap();
        }
        let book = Book::open(file.path()).unwrap();
        let moves = |position: Xiangqi| -> Vec<String> {
            let found = book.probe(&Position::Xiangqi(position.into())).unwrap();
            assert!(found.iter().all(|entry| (entry.weight, entry.results)
                == (5, Some(Results::from_counts([3, 2, 1, 0])))));
            found.iter().map(|entry| format!("{:?}{:?}", entry.mv.from(), entry.mv.to())).collect()
        };
        assert_eq!(moves(Xiangqi::start()), ["h2e2", "b2e2"]);
        assert_eq!(moves(after("h2e2")), ["h7e7", "h9g7"]);
        assert_eq!(moves(after("b2e2")), ["b7e7", "b9c7"]);
    }
}
