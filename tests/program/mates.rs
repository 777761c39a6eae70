//! `solve` and `go mate`.

use serde_json::json;

use crate::support::{Engine, Folder, json, output, run};

/// Edward Lasker against Thomas, 1912.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 1";
/// Morphy's problem, whose first move is quiet.
const QUIET_KEY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
const TWO_ROOKS: &str = "9/4k4/R8/1R7/9/9/9/9/9/3K5 w - - 0 1";

/// The words for the result, and the line.
fn solve(fen: &str, more: &[&str]) -> (String, String) {
    let text = output(&[&["solve", "--fen", fen], more].concat());
    let mut lines = text.lines().skip(1).map(str::trim);
    let result = lines.next().unwrap().split(" (").next().unwrap();
    (result.into(), lines.next().unwrap_or_default().into())
}

#[test]
fn solve_says_what_it_has_proved_and_no_more() {
    for (fen, more, result) in [
        (QUIET_KEY, &[][..], "mate in 2, the shortest"),
        (QUIET_KEY, &["--checks"], "no mate by checks"),
        (QUIET_KEY, &["--within", "1"], "no mate in 1 or fewer"),
        (KING_HUNT, &["--checks"], "mate by checks in 7, the shortest"),
        (KING_HUNT, &["--nodes", "50000"], "mate in 7, not known to be the shortest"),
        (KING_HUNT, &["--nodes", "100"], "not proved: any mate takes more than 1"),
        (KING_HUNT, &["--movetime", "0"], "not proved"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", &[], "the game is over: stalemate"),
    ] {
        assert_eq!(solve(fen, more).0, result, "{more:?}");
    }
}

#[test]
fn the_line_is_in_the_notation_that_was_asked_for() {
    assert!(solve(KING_HUNT, &["--checks"]).1.starts_with("Qxh7+ Kxh7 Nxf6+ Kh6 "));
    let line = |notation| solve(TWO_ROOKS, &["--checks", "--notation", notation]).1;
    assert_eq!(line("coordinates"), "b6b8 e8e9 a7a9");
    assert_eq!(line("chinese"), "车八进二 将５退１ 车九进二");
}

#[test]
fn a_file_is_solved_in_order_and_its_bad_lines_are_reported() {
    let folder = Folder::new();
    let file = folder.write("mates.epd", format!("{TWO_ROOKS}\n{QUIET_KEY}\n"));
    let all = json(&["solve", &file, "--checks", "--json", "--jobs", "2"]);
    let keys = |index: usize| {
        json!(["result", "mate", "shortest", "line"].map(|key| &all["positions"][index][key]))
    };
    assert_eq!(keys(0), json!(["mate", 2, true, ["b6b8", "e8e9", "a7a9"]]));
    assert_eq!(keys(1), json!(["no mate", null, false, []]));

    let file = folder.write("bad.epd", format!("{TWO_ROOKS}\n8/8/8/8/8/8/8/8 w\n"));
    let (status, out, errors) = run(&["solve", &file, "--checks"]);
    assert!(status == 1 && errors.contains("line 2"), "{errors}");
    assert!(out.ends_with("mate 1, no mate 0, not proved 0\n"), "{out}");
    assert_eq!(run(&["solve"]).0, 2);
    assert_eq!(run(&["solve", "--fen", QUIET_KEY, "--within", "0"]).0, 2);
}

#[test]
fn go_mate_proves_a_long_mate_in_few_nodes() {
    let thought = Engine::speaking("uci").think(&format!("position fen {KING_HUNT}\ngo mate 7"));
    assert_eq!((thought.best_move(), thought.number("mate")), ("h5h7", 7));
    assert!(thought.number("nodes") < 26_000 && thought.line().split(' ').count() == 13);
    thought.assert_legal(KING_HUNT, "", false);
}

#[test]
fn go_mate_gives_a_shorter_mate_than_was_asked_for() {
    let thought = Engine::speaking("uci").think(&format!("position fen {QUIET_KEY}\ngo mate 30"));
    assert_eq!((thought.best_move(), thought.number("mate")), ("a1a6", 2));
}

#[test]
fn go_mate_keeps_to_the_moves_and_the_limits_that_it_is_given() {
    let mut engine = Engine::speaking("uci");
    let thought =
        engine.think(&format!("position fen {KING_HUNT}\ngo mate 7 searchmoves a2a3 nodes 9000"));
    assert!(thought.best_move() == "a2a3" && thought.info().contains(" score cp "), "{thought:?}");

    engine.send("position startpos");
    assert_eq!(engine.think("go mate 20 nodes 450000").number("nodes"), 450_000);
    assert_eq!(engine.think("go mate 20 depth 3").number("depth"), 3);
    for limit in ["movetime 50", "wtime 1000 btime 1000"] {
        assert!(engine.think(&format!("go mate 20 {limit}")).info().contains(" score cp "));
    }
    engine.ask("go mate 20", "info depth 5");
    assert!(engine.think("stop").number("depth") >= 5);
}

#[test]
fn go_mate_without_a_mate_still_takes_the_queen() {
    let fen = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 1";
    let mut engine = Engine::speaking("uci");
    assert_eq!(engine.think(&format!("position fen {fen}\ngo mate 2")).best_move(), "f3h4");
    assert_eq!(engine.think("go mate 40\nstop").best_move(), "f3h4");
}
