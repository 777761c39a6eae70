//! The odds that a stronger player gives a weaker one.

use liangyi_core::{Notation, Side, Square};
use liangyi_records::{GameKind, Position, with_game};

use crate::say;
use crate::words::{Language, Words};

/// Pieces that the giver plays without, or moves that Red makes before Black begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    key: &'static str,
    game: GameKind,
    /// The squares that are left empty, by the side that gives.
    removed: [&'static str; 2],
    free_moves: usize,
}

const fn pieces(game: GameKind, key: &'static str, removed: [&'static str; 2]) -> Handicap {
    Handicap { key, game, removed, free_moves: 0 }
}

const fn moves(key: &'static str, free_moves: usize) -> Handicap {
    Handicap { key, game: GameKind::Xiangqi, removed: ["", ""], free_moves }
}

/// From the smallest. Of two like pieces it is the giver's left one in Xiangqi, and the queen's in chess.
const ALL: &[Handicap] = &[
    moves("two-moves", 1),
    moves("three-moves", 2),
    pieces(GameKind::Xiangqi, "horse", ["b0", "h9"]),
    pieces(GameKind::Xiangqi, "cannon", ["b2", "h7"]),
    pieces(GameKind::Xiangqi, "two-horses", ["b0 h0", "b9 h9"]),
    pieces(
        GameKind::Xiangqi,
        "nine-pieces",
        ["a3 c3 e3 g3 i3 c0 d0 f0 g0", "a6 c6 e6 g6 i6 c9 d9 f9 g9"],
    ),
    pieces(GameKind::Xiangqi, "rook", ["a0", "i9"]),
    pieces(GameKind::Chess, "pawn", ["f2", "f7"]),
    pieces(GameKind::Chess, "knight", ["b1", "b8"]),
    pieces(GameKind::Chess, "rook", ["a1", "a8"]),
    pieces(GameKind::Chess, "queen", ["d1", "d8"]),
];

impl Handicap {
    /// The usual handicaps of a game.
    pub fn all(game: GameKind) -> impl Iterator<Item = Self> {
        ALL.iter().copied().filter(move |handicap| handicap.game == game)
    }

    /// The one with this key, or with this name in any language.
    pub fn named(name: &str, game: GameKind) -> Option<Self> {
        let is_meant = |handicap: &Self| {
            let names = Language::ALL.iter().map(|&it| Words::new(it, game).handicap(*handicap));
            names.chain([handicap.key.into()]).any(|own| own.eq_ignore_ascii_case(name))
        };
        Self::all(game).find(is_meant)
    }

    /// Its name for programs, such as `two-horses`.
    pub fn key(self) -> &'static str {
        self.key
    }

    /// How many times Black passes at the start. With none, it is a handicap of pieces.
    pub fn free_moves(self) -> usize {
        self.free_moves
    }

    /// The opening position without the `giver`'s pieces.
    pub fn position(self, giver: Side) -> Position {
        let removed = self.removed[giver.index()];
        let fen = with_game!(&Position::start(self.game), |start| fen_without(start, removed));
        Position::from_fen(&fen, self.game).expect("a handicap leaves a legal position")
    }
}

fn fen_without<G: Notation>(start: &G, removed: &str) -> String {
    let row = |rank: u8| -> String {
        let squares = (0..G::FILES).map(|file| Square::new(file, rank));
        let pieces = squares.map(|square| {
            start.mailbox()[square].filter(|_| !removed.contains(&square.name(G::FIRST_RANK)))
        });
        pieces.map(|piece| piece.map_or('1', G::letter)).collect()
    };
    let rows: Vec<String> = (0..G::RANKS).rev().map(row).collect();
    let (_, rest) = G::START_FEN.split_once(' ').unwrap_or_default();
    format!("{} {rest}", rows.join("/"))
}

impl Words {
    /// `two horses`, `让双马`
    pub fn handicap(self, handicap: Handicap) -> String {
        say!(self, format!("handicap-{}", handicap.key))
    }
}
