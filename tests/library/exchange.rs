//! Exchange evaluation against exchanges that are really played out.

use liangyi_chess::Chess;
use liangyi_core::conformance::wander;
use liangyi_core::{Coordinates, Move, Notation};
use liangyi_xiangqi::Xiangqi;

/// What `mv` nets when each side takes back with its least piece for as long as that pays.
fn played_out<G: Notation>(position: &G, mv: Move) -> i32 {
    let mut after = position.clone();
    after.make(mv);
    let replies = after.legal_moves().into_iter().filter(|reply| reply.to() == mv.to());
    let least = replies.min_by_key(|reply| {
        (after.mailbox()[reply.from()].unwrap().kind().index(), -after.gain(*reply))
    });
    position.gain(mv) - least.map_or(0, |reply| played_out(&after, reply).max(0))
}

fn agrees<G: Notation>(position: &G, mv: Move) -> bool {
    let net = played_out(position, mv);
    position.exchange_reaches(mv, net) && !position.exchange_reaches(mv, net + 1)
}

fn assert_nets<G: Notation>(fen: &str, mv: &str, sign: i32) {
    let position = G::from_fen(fen).unwrap();
    let mv = position.parse_move(mv, Coordinates::default()).unwrap();
    assert_eq!(played_out(&position, mv).signum(), sign, "{fen}");
    assert!(agrees(&position, mv), "{fen}");
}

#[test]
fn lines_open_and_close_as_pieces_leave() {
    // The capturing rook was the screen of the defending cannon.
    assert_nets::<Xiangqi>("5k3/9/9/9/9/p2R2c2/9/9/9/4K4 w", "d4a4", 1);
    // With a second piece between, leaving gives the cannon its screen.
    assert_nets::<Xiangqi>("5k3/9/9/9/9/p2Rp1c2/9/9/9/4K4 w", "d4a4", -1);
    // The king may not take back, since it would face the other; with a piece between it may.
    assert_nets::<Xiangqi>("4k4/R3a4/9/9/9/9/9/9/9/3K5 w", "a8e8", -1);
    assert_nets::<Xiangqi>("4k4/R3a4/9/9/9/9/9/9/9/4K4 w", "a8e8", 1);
    assert_nets::<Xiangqi>("4k4/R3a4/9/9/9/9/9/9/4A4/4K4 w", "a8e8", -1);
    // A rook behind a rook; and en passant, which uncovers one through the pawn taken.
    assert_nets::<Chess>("3r3k/8/8/3p4/8/8/3R4/3R3K w", "d2d5", 1);
    assert_nets::<Chess>("7k/8/8/3pP3/8/8/3r4/7K w - d6", "e5d6", 0);
}

/// Pins and discovered checks are ignored by design, which accounts for the rest.
#[test]
fn nearly_every_capture_in_random_games_agrees() {
    fn agreement<G: Notation>() -> f64 {
        let mut outcomes = Vec::new();
        wander(&G::start(), 30, 3, |position| {
            let captures = position.legal_moves().into_iter().filter(|&mv| position.gain(mv) > 0);
            outcomes.extend(captures.map(|mv| agrees(position, mv)));
        });
        outcomes.iter().filter(|&&agrees| agrees).count() as f64 / outcomes.len() as f64
    }
    let (chess, xiangqi) = (agreement::<Chess>(), agreement::<Xiangqi>());
    assert!(chess > 0.97 && xiangqi > 0.97, "{chess} {xiangqi}");
}
