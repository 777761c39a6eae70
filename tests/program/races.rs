//! Pondering, stopping, and commands that arrive during a search.

use liangyi_chess::Chess;
use liangyi_core::{Coordinates, Notation};
use liangyi_xiangqi::Xiangqi;

use crate::support::{Engine, after, field, is_result, results};

const START: &str = Xiangqi::START_FEN;
const NONE: [&str; 0] = [];
/// Bounded, but it would outlast any test.
const LONG: &str = "go depth 99";

#[test]
fn a_ponder_hit_starts_the_clock() {
    let mut engine = Engine::speaking("ucci");
    // Such a clock would end the search long before this depth.
    assert_eq!(
        results(&engine.ask("position startpos moves h2e2\ngo ponder time 30", "info depth 12")),
        NONE
    );
    engine.think("ponderhit").assert_legal(START, "h2e2", false);
    assert_eq!(engine.finish(), NONE);
}

#[test]
fn a_ponder_miss_gives_one_result_and_the_next_search_is_of_the_new_position() {
    for protocol in ["uci", "ucci"] {
        let mut engine = Engine::speaking(protocol);
        for stop in ["stop\n", ""] {
            engine.ask("startpos moves h2e2 h9g7\ngo ponder time 60000", "info depth 3");
            engine.think(&format!("{stop}startpos moves h2e2\ngo time 300")).assert_legal(
                START,
                "h2e2 h9g7",
                false,
            );
            engine.think("").assert_legal(START, "h2e2", false);
        }
        assert_eq!(engine.finish(), NONE);
    }
}

#[test]
fn a_stop_that_races_with_the_result_never_doubles_or_loses_it() {
    for protocol in ["uci", "ucci"] {
        let mut engine = Engine::speaking(protocol);
        engine.send("setoption threads 2\nstartpos");
        for round in 0..300 {
            let go =
                ["go nodes 1", "go depth 2", "go movetime 1", "go infinite", "go ponder depth 1"]
                    [round % 5];
            engine.send(go);
            std::thread::sleep(std::time::Duration::from_micros(round as u64 * 3));
            engine.think("stop").assert_legal(START, "", false);
            assert_eq!(engine.replies(""), NONE, "{protocol} {go}");
        }
    }
}

#[test]
fn an_idle_stop_is_answered_only_under_ucci() {
    assert_eq!(Engine::speaking("uci").replies("stop\nponderhit"), NONE);
    let mut engine = Engine::speaking("ucci");
    assert_eq!(engine.replies("stop"), ["nobestmove"]);
    engine.think("go depth 1");
    assert_eq!(engine.replies("stop"), NONE);
    assert_eq!(engine.replies("stop"), ["nobestmove"]);
}

#[test]
fn isready_and_nonsense_leave_a_search_alone() {
    let mut engine = Engine::speaking("ucci");
    for go in [LONG, "go infinite"] {
        assert_eq!(results(&engine.send(go).replies("nonsense")), NONE);
        assert_eq!(results(&engine.ask("", "info depth 9")), NONE);
        engine.think("stop");
    }
}

#[test]
fn a_command_waits_behind_a_bounded_search_and_stop_overtakes_it() {
    let mut engine = Engine::speaking("ucci");
    assert_eq!(
        results(&engine.replies(format!("{LONG}\nposition startpos moves h2e2\n{LONG}"))),
        NONE
    );
    engine.think("stop").assert_legal(START, "", false);
    engine.think("").assert_legal(START, "h2e2", false);
    assert_eq!(engine.finish(), NONE);
}

#[test]
fn a_ponder_hit_waits_for_the_search_that_it_follows() {
    let lines = Engine::speaking("ucci").send("go depth 8\ngo ponder depth 9\nponderhit").finish();
    assert_eq!(results(&lines).len(), 2);
    assert_eq!(field(&lines[lines.len() - 2], "depth"), "9");
}

#[test]
fn quit_ends_every_search_with_its_result() {
    for go in [LONG, "go infinite", "go ponder time 1000"] {
        let lines = Engine::speaking("ucci").ask(&format!("{go}\n{go}\nquit\ngo depth 1"), "bye");
        assert_eq!(results(&lines).len(), 2, "{go}");
    }
}

#[test]
fn quit_waits_for_a_perft_but_not_for_the_search_after_it() {
    let lines = Engine::speaking("ucci").ask(&format!("go perft 4\n{LONG}\nquit"), "bye");
    assert!(lines.contains(&"Nodes searched: 3290240".into()) && results(&lines).len() == 1);
}

#[test]
fn in_batch_mode_everything_waits() {
    let lines = Engine::speaking("ucci")
        .send("setoption batch true\ngo depth 9\nstop\nisready\nquit")
        .finish();
    let [info, result, "readyok", "bye"] =
        lines.iter().map(String::as_str).collect::<Vec<_>>()[lines.len() - 4..]
    else {
        panic!("{lines:?}")
    };
    assert!(field(info, "depth") == "9" && is_result(result));
}

#[test]
fn batch_mode_still_lets_an_unbounded_search_be_steered() {
    let mut engine = Engine::speaking("ucci");
    for (go, end) in [("go infinite", "stop"), ("go ponder depth 3", "ponderhit")] {
        assert_eq!(results(&engine.replies(format!("setoption batch true\n{go}"))), NONE);
        engine.think(end);
        assert_eq!(engine.replies(""), NONE);
    }
}

#[test]
fn a_perft_can_be_stopped() {
    Engine::speaking("uci").ask(&format!("{LONG}\ngo perft 30\nstop"), "info string perft was");
    assert_eq!(
        Engine::speaking("uci").replies("go perft 30\nstop"),
        ["info string perft was stopped"]
    );
}

fn legal_moves<G: Notation>(moves: &str) -> Vec<String> {
    let position = after::<G>(G::START_FEN, moves);
    position
        .legal_moves()
        .iter()
        .map(|&mv| position.write_move(mv, Coordinates::default()))
        .collect()
}

#[test]
fn random_commands_give_one_legal_result_for_each_go() {
    let commands = [
        "go depth 3",
        "go infinite",
        "go ponder wtime 50 btime 50",
        "go movetime 2",
        "go nodes 0",
        "go",
        "stop",
        "stop",
        "ponderhit",
        "isready",
        "position startpos",
        "startpos moves h2e2",
        "position fen nonsense",
        "ucinewgame",
        "setoption threads 2",
        "setoption threads 1",
        "setoption multipv 3",
        "setoption batch on",
        "setoption batch off",
        "probe startpos",
        "banmoves h9g7",
        "d",
        "uci",
    ];
    for seed in 0..8 {
        let (mut random, mut engine) = (fastrand::Rng::with_seed(seed), Engine::speaking("uci"));
        let sent: Vec<&str> = (0..300).map(|_| commands[random.usize(..commands.len())]).collect();
        for command in &sent {
            engine.send(command);
            std::thread::sleep(std::time::Duration::from_micros(random.u64(..=seed * 100)));
        }
        let (lines, count) = (engine.finish(), |word: &str| {
            sent.iter().filter(|line| line.starts_with(word)).count()
        });
        assert_eq!(results(&lines).len(), count("go"), "seed {seed}");
        let (mut answers, mut legal) = (results(&lines).into_iter(), legal_moves::<Chess>(""));
        for &command in &sent {
            match command {
                "position startpos" => legal = legal_moves::<Chess>(""),
                "startpos moves h2e2" => legal = legal_moves::<Xiangqi>("h2e2"),
                "position fen nonsense" => legal = vec!["(none)".into()],
                "banmoves h9g7" => legal.retain(|mv| mv != "h9g7"),
                _ if command.starts_with("go") => {
                    let answer = field(answers.next().unwrap(), "bestmove");
                    assert!(legal.iter().any(|mv| mv == answer), "{answer} with seed {seed}");
                }
                _ => {}
            }
        }
        assert_eq!(
            lines.iter().filter(|line| *line == "readyok").count(),
            count("isready"),
            "seed {seed}"
        );
    }
}
