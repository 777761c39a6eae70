//! Each chess GUI's way of speaking, and what it needs to hear.

use liangyi_chess::Chess;
use liangyi_core::Notation;

use crate::support::{Engine, field, results};

const START: &str = Chess::START_FEN;

#[test]
fn cute_chess() {
    let mut engine = Engine::speaking("uci");
    let thought = engine.think("ucinewgame\nposition startpos moves e2e4\ngo wtime 600000 btime 600000 movestogo 40 depth 5");
    thought.assert_legal(START, "e2e4", false);
    assert!(thought.info().contains(" score cp ") && thought.number("depth") == 5);

    let moves = format!("e2e4 {} {}", thought.best_move(), field(thought.result(), "ponder"));
    engine.ask(
        &format!("position startpos moves {moves}\ngo ponder wtime 600000 btime 600000 depth 4"),
        "info depth 4",
    );
    assert_eq!(results(&engine.replies("")), [""; 0]);
    assert!(engine.think("ponderhit").result().starts_with("bestmove "));
    engine.think("go wtime -15 btime -15").assert_legal(START, &moves, false);
}

#[test]
fn fastchess() {
    let mut engine = Engine::speaking("uci");
    for (moves, go) in [
        ("", "wtime 100"),
        ("", "btime 100"),
        ("e2e4", "wtime 100 winc 100"),
        ("e2e4", "nodes 1"),
        ("", "movetime 0"),
    ] {
        let thought = engine.think(&format!("position startpos moves {moves}\ngo {go}"));
        thought.assert_legal(START, moves, false);
        assert!(thought.info().contains(" score cp "));
    }
    // The line fits the mate, and stops where the rules end the game.
    let thought = engine.think("position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1\ngo depth 10");
    assert_eq!((thought.number("mate"), thought.line().split(' ').count()), (2, 3));
    let thought = engine.think("position fen 7k/8/6K1/8/8/8/8/R7 b - - 0 1\ngo depth 10");
    assert_eq!((thought.number("mate"), thought.line()), (-1, "h8g8 a1a8"));
    assert_eq!(
        engine
            .think("position fen 7k/8/8/8/8/8/8/K5R1 w - - 98 90\ngo depth 10")
            .line()
            .split(' ')
            .count(),
        2
    );
}

#[test]
fn lichess_bot_and_python_chess() {
    let mut engine = Engine::speaking("uci");
    let handshake = engine.ask("uci", "uciok");
    for name in ["Move Overhead", "Threads", "Hash", "UCI_Chess960", "Ponder", "MultiPV"] {
        assert!(
            handshake.iter().any(|line| line.starts_with(&format!("option name {name} type "))),
            "{name}"
        );
    }
    let position = "position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    assert_eq!(
        engine.think(&format!("{position}\ngo depth 3 searchmoves e1g1")).best_move(),
        "e1g1"
    );
    engine.send("setoption name UCI_Chess960 value true");
    assert_eq!(
        engine.think(&format!("{position} moves e1h1\ngo searchmoves e8a8 depth 3")).best_move(),
        "e8a8"
    );

    // Analysis that has run out of things to search still waits to be stopped.
    engine.ask("position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1\ngo infinite", "info depth 100 ");
    assert_eq!(engine.replies(""), [""; 0]);
    assert_eq!(engine.think("stop").result(), "bestmove a1a8");
}

#[test]
fn kq_means_chess960_only_to_a_gui_that_asked_for_it() {
    let mut engine = Engine::speaking("uci");
    for (options, given, kept) in
        [("", "KQkq", "-"), ("", "HAha", "HAha"), ("setoption UCI_Chess960 on", "KQkq", "HAha")]
    {
        engine.send(format!("{options}\nposition fen r4k1r/8/8/8/8/8/8/R4K1R w {given} - 0 1"));
        assert_eq!(field(&engine.fen(), "w"), kept);
    }
}

#[test]
fn en_croissant() {
    let mut engine = Engine::speaking("uci");
    engine.send("setoption name MultiPV value 5\nsetoption name Threads value 2\nsetoption name UCI_Chess960 value false");
    for (fen, lines) in [(START, 5), ("7k/8/8/8/8/8/P7/K7 b - - 0 1", 3)] {
        let mut thought = engine.think(&format!("position fen {fen}\ngo nodes 30000")).0;
        thought.pop();
        assert!(thought.len().is_multiple_of(lines) && thought.len() > lines);
        for batch in thought.chunks(lines) {
            assert!(
                batch
                    .iter()
                    .zip(1..)
                    .all(|(line, number)| field(line, "multipv") == number.to_string())
            );
            assert!(
                batch.iter().all(|line| field(line, "depth") == field(&batch[0], "depth")
                    && !line.contains("bound"))
            );
        }
    }
}
