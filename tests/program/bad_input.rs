//! Whatever is sent, the engine says what is wrong and lives on.

use liangyi_chess::Chess;
use liangyi_core::Notation;
use liangyi_ucci::Options;

use crate::support::{Engine, XIANGQI_BOARD};

#[test]
fn a_bad_position_is_never_replaced_by_an_older_one() {
    let too_long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(5_001));
    let too_wide = format!("position startpos {}", " ".repeat(1 << 20));
    for (line, reason) in [
        ("position", "expected 'startpos' or 'fen FEN'"),
        ("position startpos e2e4", "expected 'startpos' or 'fen FEN'"),
        ("position fen", "two to six fields"),
        ("position fen 8/8/8/8/8/8/8/8 w - - 0 1", "white has no king"),
        (
            "position startpos moves e2e4 e2e4",
            "move 2: 'e2e4' is illegal: black has no piece on e2",
        ),
        ("position startpos moves e2e5", "the pawn cannot move so"),
        ("position startpos moves e2e4 f7f6 d1h5 a7a6", "black is in check"),
        ("position startpos moves 炮二平五", "is not a move"),
        ("position fen 7k/P7/8/8/8/8/8/K7 w moves a7a8", "promote"),
        (&format!("position fen {XIANGQI_BOARD} w moves h3e3 h10h1"), "move 2: 'h10h1'"),
        (&too_long, "at most 20000 plies"),
        (&too_wide, "limit of 1 MiB"),
    ] {
        let mut engine = Engine::speaking("uci");
        let replies = engine.send("position startpos").replies(line);
        assert!(
            matches!(&replies[..], [reply] if reply.starts_with("info string ") && reply.contains(reason)),
            "{replies:?}"
        );
        assert_eq!(engine.think("go depth 1").result(), "bestmove (none)");
        engine.think("position startpos\ngo depth 1").assert_legal(Chess::START_FEN, "", false);
    }
    let thought = Engine::speaking("ucci").think("position startpos moves a0a9\ngo depth 1");
    assert!(
        thought.0[0].starts_with("info message bad position") && thought.result() == "nobestmove"
    );
}

#[test]
fn the_longest_game_is_accepted() {
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(5_000);
    Engine::speaking("uci")
        .think(&format!("position startpos moves {moves}\ngo depth 4"))
        .assert_legal(Chess::START_FEN, "", false);
}

#[test]
fn a_bad_go_gets_a_message_and_still_a_move() {
    let mut engine = Engine::speaking("uci");
    for go in [
        "go depth",
        "go depth x",
        "go nodes NaN",
        "go banana",
        "go wtime btime 5",
        "go depth 2 searchmoves e2e5",
        "go perft",
    ] {
        let thought = engine.think(go);
        assert!(thought.0[0].starts_with("info string "), "{go}");
        thought.assert_legal(Chess::START_FEN, "", false);
    }
    for go in [
        "go depth -1",
        "go depth 0",
        "go nodes -5",
        "go movetime -5",
        "go wtime 1e300 winc 1e300 movetime 1e300 movestogo 1e300 depth 2",
        "go wtime 50 movestogo 0",
    ] {
        engine.think(go).assert_legal(Chess::START_FEN, "", false);
    }
}

#[test]
fn a_bad_option_or_line_gets_one_short_message_and_changes_nothing() {
    let mut engine = Engine::speaking("uci");
    let before = engine.think("go depth 6").number("nodes");
    for (line, reason) in [
        (&b"setoption"[..], "needs the name"),
        (b"setoption name Colour value red", "no option 'Colour'"),
        (b"setoption name Hash value lots", "takes a number, not 'lots'"),
        (b"setoption name Hash", "takes a number"),
        (b"setoption name NullMove value maybe", "true or false"),
        (b"setoption name Pruning value huge", "one of none, small, medium, large"),
        (b"banmoves e2e9", "is not a move"),
        (b"bench shogi", "not a game"),
        (b"\xff\xfe\0\x1b[2J", "unknown command"),
        (&[b'x'; 500_000], "unknown command"),
    ] {
        let replies = engine.replies(line);
        assert!(
            matches!(&replies[..], [reply] if reply.contains(reason) && reply.len() < 500),
            "{replies:?}"
        );
    }
    assert_eq!(engine.think("ucinewgame\ngo depth 6").number("nodes"), before);
}

/// Other systems promise any amount of memory, and would go on to fill it.
#[test]
#[cfg(target_os = "linux")]
fn a_hash_table_that_cannot_be_had_leaves_the_old_one() {
    let mut engine =
        Engine::start("sh", &["-c", "ulimit -v 2000000 && exec \"$0\"", crate::support::LIANGYI]);
    engine.think("ucci\nsetoption hashsize 4\ngo depth 5");
    let replies = engine.replies("setoption hashsize 4096\nprobe startpos");
    assert!(
        replies[0].contains("not enough memory") && replies[0].ends_with("keeping 4 MB"),
        "{replies:?}"
    );
    assert!(replies[1].starts_with("pophash bestmove") && replies.len() == 2);
}

#[test]
fn threads_far_beyond_the_cores_are_not_started() {
    let (mut options, cores) = (Options::default(), std::thread::available_parallelism().unwrap());
    for (wanted, started) in [("3", 3), ("0", cores.get()), ("1024", 4 * cores.get().min(256))] {
        options.set("Threads", wanted).unwrap();
        assert_eq!(options.settings().threads, started);
    }
}

#[test]
fn any_kind_of_space_parts_the_fields_of_a_fen() {
    for space in ['\u{a0}', '\u{3000}', '\t'] {
        let mut engine = Engine::speaking("uci");
        engine.send(format!("position fen rk5r/8/8/8/8/8/8/RK5R w{space}KQkq"));
        assert_eq!(engine.fen(), "rk5r/8/8/8/8/8/8/RK5R w - - 0 1");
    }
}
