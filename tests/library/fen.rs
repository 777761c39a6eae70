//! FEN as programs really write it, and as they should not.

use liangyi_chess::Chess;
use liangyi_core::search::{Limits, Settings};
use liangyi_core::{Game, Notation};
use liangyi_records::{GameKind, Position, with_game};
use liangyi_xiangqi::Xiangqi;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::conformance::{CHESS, XIANGQI};
use crate::support::{XIANGQI_BOARD, search};

#[test]
fn every_xiangqi_dialect_is_the_same_position() {
    let with_horses =
        XIANGQI_BOARD.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
    for board in [XIANGQI_BOARD, &with_horses] {
        for rest in [
            "w",
            "r",
            "R",
            "w -",
            "w - -",
            "w 0 1",
            "r - - 0",
            "w - - 0 0",
            " w  -\t- 0 1 ",
            "w - - -7 x",
            "w - - 99999999999 1",
        ] {
            assert_eq!(
                Xiangqi::from_fen(&format!("{board} {rest}")),
                Ok(Xiangqi::start()),
                "{board} {rest}"
            );
        }
    }
    assert!(
        Xiangqi::from_fen(&format!("{XIANGQI_BOARD} b 7 12"))
            .unwrap()
            .fen()
            .ends_with(" b - - 7 12")
    );
}

#[test]
fn castling_and_en_passant_fields_are_read_in_every_form_and_dropped_when_stale() {
    for (given, kept) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha -", "KQkq -"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w qK", "Kq -"),
        ("rr2k3/8/8/8/8/8/8/4K1RR w Gb -", "Gb -"),
        ("rr2k3/8/8/8/8/8/8/4K1RR w Kq -", "Kq -"),
        ("r7/4k3/8/8/8/8/8/R3K3 w KQkq -", "Q -"),
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq -", "kq -"),
        ("r5k1/8/8/8/8/8/8/6KR w KQkq -", "- -"),
        ("1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq -", "GBgb -"),
        ("k6r/8/8/8/8/8/8/4K3 w k -", "- -"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "- d6"),
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6", "- -"),
        ("4k3/8/8/3nP3/8/8/8/4K3 w - d6", "- -"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d3", "- -"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6", "- -"),
    ] {
        assert!(
            Chess::from_fen(given).unwrap().fen().ends_with(&format!(" w {kept} 0 1")),
            "{given}"
        );
    }
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for (fen, reason) in [
        ("", "two to six fields"),
        ("4k3/8/8/8/8/8/8/4K3", "two to six fields"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 extra", "two to six fields"),
        ("4k4/9/9/9/9/9/9/9/3K5 w", "9 rows"),
        ("4k4/9/9/9/9/9/9/9/9/3K6 w", "row 10 of the board has 10 squares"),
        ("4k3/8/8/8/8/8/8/4K2C w", "'C' is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move is 'x'"),
        ("4k3/8/8/8/8/8/8/4K3 w KZ", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e", "en passant"),
        ("8/8/8/8/8/8/8/4K3 w", "black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w", "white has more kings"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "pawns and promoted pieces"),
        ("4k3/8/8/8/8/8/8/P3K3 w", "pawn can never stand on a1"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "black is in check"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "black is in check"),
        ("4k4/9/9/9/9/9/9/9/9/RRRK5 w", "red has more rooks"),
        ("4k4/9/9/9/9/9/9/9/9/2K6 w", "king can never stand on c0"),
        ("4k4/9/9/9/9/9/9/9/9/3KA4 w", "advisor can never stand on e0"),
        ("4k4/9/9/9/2B6/9/9/9/9/3K5 w", "elephant can never stand on c5"),
        ("4k4/9/9/1p7/9/9/9/9/9/3K5 w", "pawn can never stand on b6"),
    ] {
        let error = Position::from_fen(fen, GameKind::Xiangqi).unwrap_err().to_string();
        assert!(error.contains(reason), "{fen}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_fen_is_refused_or_can_be_searched(
        fen in prop::sample::select([CHESS, XIANGQI].concat()),
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[pnbrqkacPNBRQKAC0-9/ w炮-]{0,2}"), 1..4),
    ) {
        let mut parts: Vec<String> = fen.chars().map(String::from).collect();
        for (place, text) in damage {
            *place.get_mut(&mut parts) = text;
        }
        if let Ok(position) = Position::from_fen(&parts.concat(), GameKind::Chess) {
            with_game!(&position, |game| {
                let report = search(game, Limits::nodes(500), Settings::default());
                prop_assert_eq!(report.best_move().is_some_and(|mv| game.is_legal(mv)), !game.legal_moves().is_empty());
            });
        }
    }
}
