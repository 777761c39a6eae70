//! Syzygy tables in play.

use std::fs;

use liangyi_chess::Chess;
use liangyi_core::{Coordinates, Game, Notation, Reason};

use super::path;
use crate::support::{Engine, Folder, field};

/// An engine with only these tables.
fn with_tables(is_wanted: fn(&str) -> bool) -> (Engine, Folder, Vec<String>) {
    let (mut engine, folder) = (Engine::speaking("uci"), Folder::new());
    for entry in fs::read_dir(path("syzygy")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if is_wanted(&name) {
            folder.write(&name, fs::read(entry.path()).unwrap());
        }
    }
    let replies = engine.replies(format!("setoption name SyzygyPath value {}", folder.path("")));
    (engine, folder, replies)
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn the_root_is_ranked_under_multipv_and_without_distances() {
    let filters: [fn(&str) -> bool; 2] = [|_| true, |name| name.ends_with("rtbw")];
    for (filter, distances) in filters.into_iter().zip([6, 0]) {
        let (mut engine, _folder, replies) = with_tables(filter);
        assert_eq!(
            replies,
            [format!("info string loaded 6 WDL and {distances} DTZ Syzygy tables")]
        );
        // Only the step straight back holds the draw, and the second search finds the table too.
        for _ in 0..2 {
            let thought = engine
                .think("setoption MultiPV 3\nposition fen 8/8/8/8/3k4/4p3/4K3/8 w\ngo depth 1");
            let scores: Vec<&str> =
                thought.0.iter().rev().skip(1).take(3).map(|line| field(line, "cp")).collect();
            assert_eq!(
                (thought.best_move(), &scores[..]),
                ("e2e1", &["-15000", "-15000", "0"][..])
            );
            assert!(thought.number("tbhits") > 0);
        }
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn the_tables_win_queen_against_rook_and_are_seen_from_afar() {
    let (mut engine, _folder, _) = with_tables(|_| true);
    for fen in ["8/8/8/3k4/3r4/8/8/KQ6 w - - 0 1", "8/8/2r5/3k4/8/8/7Q/K7 w - - 30 1"] {
        let (mut position, mut moves) = (Chess::from_fen(fen).unwrap(), String::new());
        while position.verdict().is_none() {
            let depth = [1, 8][position.side_to_move().index()];
            let thought =
                engine.think(&format!("position fen {fen} moves {moves}\ngo depth {depth}"));
            position
                .make(position.parse_move(thought.best_move(), Coordinates::default()).unwrap());
            moves += &format!(" {}", thought.best_move());
        }
        assert_eq!(position.verdict().unwrap().reason, Reason::Checkmate, "{moves}");
    }
    assert!(
        engine.think("position fen 8/8/8/3k4/3r4/8/1n6/KQ6 w\ngo depth 4").number("cp") > 10_000
    );
    for (fen, score) in [
        ("8/8/4k3/8/8/4K3/4P3/8 b", 0),
        ("8/8/8/4k3/8/8/8/KR6 w", 15_000),
        ("8/8/8/4k3/8/8/8/KR6 b", -15_000),
    ] {
        assert_eq!(engine.think(&format!("position fen {fen}\ngo depth 4")).number("cp"), score);
    }
    let missing = engine.think("position fen 8/8/8/3k4/3r4/8/8/KR6 w\ngo depth 2");
    assert!(missing.0[0].contains("table is missing"), "{missing:?}");
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn a_table_that_is_cut_short_or_half_downloaded_is_refused() {
    let mut engine = Engine::speaking("uci");
    for name in ["KQvKR.rtbw", "KQvKR.rtbz", "KPvK.rtbz"] {
        let (folder, whole) = (Folder::new(), fs::read(path(&format!("syzygy/{name}"))).unwrap());
        let unfinished = [&whole[..2000], &vec![0; whole.len() - 2000]].concat();
        for bytes in [&whole[..1040], &whole[..whole.len() - 64], &unfinished] {
            folder.write(name, bytes);
            assert!(
                engine.replies(format!("setoption SyzygyPath {}", folder.path("")))[0]
                    .contains("damaged")
            );
        }
    }
}
