//! The threats that a network sees are those on the board.

use liangyi_chess::Chess;
use liangyi_core::conformance::wander;
use liangyi_core::network::Inputs;
use liangyi_core::{Game, Notation, Side, Square};
use liangyi_xiangqi::Xiangqi;

use super::conformance::XIANGQI;

fn threats<G: Inputs>(position: &G, side: Side, kind: usize) -> Vec<Square> {
    position.threats()[side.index()].as_ref()[kind].into_iter().collect()
}

/// The first player's threats of a kind, in the order of the alphabet.
fn named<G: Inputs + Notation>(fen: &str, kind: usize, first_rank: u8) -> String {
    let squares = threats(&G::from_fen(fen).unwrap(), Side::First, kind);
    let mut names: Vec<_> = squares.into_iter().map(|square| square.name(first_rank)).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn chess_loose_pieces_pins_and_safe_checks() {
    let [outranked, hanging, outnumbered, pawn_pushes, cramped, shields] = [0, 1, 2, 3, 4, 5];
    let [knight_checks, bishop_checks, rook_checks, queen_checks] = [6, 7, 8, 9];
    let [king_ring, weak_king_ring] = [10, 11];
    let pinned_knight = "4k3/8/2n5/1B2p3/8/5N2/8/K7 w";
    let free_knight = "5k2/8/2n5/1B2p3/8/5N2/8/K7 w";
    let scholars_mate = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w";
    let bare_king = "7k/8/8/4N3/8/8/K7/2BR4 w";
    for (fen, kind, squares) in [
        ("7k/8/2r1n3/3P4/8/8/8/K7 w", outranked, "c6 e6"),
        ("7k/8/2r1n3/8/3N4/8/8/K7 w", outranked, "c6"),
        ("7k/8/2r1n3/8/3P4/8/8/K2R4 w", pawn_pushes, "c6 e6"),
        (pinned_knight, shields, "c6"),
        (pinned_knight, hanging, "c6 e5"),
        (free_knight, shields, ""),
        (free_knight, hanging, "c6"),
        (scholars_mate, outnumbered, "f7"),
        (scholars_mate, cramped, "a1 b1 c1 h1"),
        (scholars_mate, queen_checks, "f7"),
        (scholars_mate, king_ring, "f7"),
        (scholars_mate, weak_king_ring, "f7"),
        (bare_king, knight_checks, "f7 g6"),
        (bare_king, bishop_checks, ""),
        ("7k/8/8/8/8/8/K7/2BR4 w", bishop_checks, "b2"),
        (bare_king, rook_checks, "d8 h1"),
    ] {
        assert_eq!(named::<Chess>(fen, kind, 1), squares, "kind {kind} in {fen}");
    }
}

#[test]
fn chess_pawns_and_the_pieces_around_them() {
    let [passed, free, structure, runaways, escorted, unopposed_bishops] = [12, 13, 14, 15, 16, 17];
    let race = "6k1/6p1/8/P3P2P/8/8/1K6/8 w";
    let outpost = "2b3k1/8/3p4/3N4/4P3/8/5P2/1BB2R1K w";
    for (fen, kind, squares) in [
        (race, passed, "a5 e5"),
        ("8/5k2/8/P3P3/8/8/1K6/8 w", free, "a5"),
        (race, runaways, "a5"),
        (race, escorted, "a5"),
        (race, structure, "a5 e5 h5"),
        (outpost, structure, "d5"),
        ("6k1/8/8/8/8/8/5PP1/R4R1K w", structure, "a1"),
        (outpost, unopposed_bishops, "c1"),
    ] {
        assert_eq!(named::<Chess>(fen, kind, 1), squares, "kind {kind} in {fen}");
    }
}

#[test]
fn xiangqis_hanging_pieces_pins_and_safe_checks() {
    let [hanging, rook_checks, horse_checks, cannon_checks, shields_and_flights, horse_posts] =
        [8, 9, 10, 11, 12, 13];
    let pinned_elephant = "3ak4/4a4/4b4/9/6n2/4C4/9/6R2/9/4K4 w";
    let free_elephant = "3ak4/4a4/4b4/9/6n2/C8/9/6R2/9/4K4 w";
    let open_king = "4k4/9/9/1N2p4/7R1/9/C8/9/9/3K5 w";
    let guarded_king = "4k3r/9/r8/1N2p4/7R1/9/C8/9/9/3K5 w";
    for (fen, kind, squares) in [
        (pinned_elephant, hanging, "g5"),
        (free_elephant, hanging, ""),
        (pinned_elephant, shields_and_flights, "e7 e8 f9"),
        (free_elephant, shields_and_flights, "f9"),
        (open_king, shields_and_flights, "e8 f9"),
        (open_king, rook_checks, "h9"),
        (guarded_king, rook_checks, ""),
        (open_king, horse_checks, "c8 d7"),
        (guarded_king, horse_checks, "c8"),
        (open_king, cannon_checks, "e3"),
        (open_king, horse_posts, "a8 c8 d5 d7"),
        (guarded_king, horse_posts, "c8 d5"),
    ] {
        assert_eq!(named::<Xiangqi>(fen, kind, 0), squares, "kind {kind} in {fen}");
    }
}

#[test]
fn xiangqis_guards_cover_what_the_rules_say() {
    const GUARDS: usize = 6;
    fn covers(position: &Xiangqi, side: Side, from: Square, to: Square) -> bool {
        let steps = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        let rank = side.own_rank(to.rank(), 10);
        let in_palace = rank < 3 && (3..6).contains(&to.file());
        let eye = Square::new((from.file() + to.file()) / 2, (from.rank() + to.rank()) / 2);
        match position.mailbox()[from].filter(|it| it.side() == side).map(|it| it.kind().index()) {
            Some(1) => in_palace && steps == (1, 1),
            Some(2) => rank < 5 && steps == (2, 2) && position.mailbox()[eye].is_none(),
            Some(6) => in_palace && steps.0 + steps.1 == 1,
            _ => false,
        }
    }
    for fen in XIANGQI {
        wander(&Xiangqi::from_fen(fen).unwrap(), 2, 7, |position| {
            let occupied = || position.occupied_squares();
            for side in Side::BOTH {
                let expected =
                    occupied().filter(|&to| occupied().any(|at| covers(position, side, at, to)));
                assert!(expected.eq(threats(position, side, GUARDS)), "{}", position.fen());
            }
        });
    }
}
