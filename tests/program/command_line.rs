//! `perft`, `judge` and `bench`, as scripts use them.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{LIANGYI, XIANGQI_BOARD, json, output, run};

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(output(&["perft", "--depth", "2"]), "1920\n");
    assert_eq!(output(&["perft", "--depth", "0"]), "1\n");
    let divided = output(&["perft", "--depth", "2", "--game", "chess", "--divide"]);
    assert!(divided.starts_with("a2a3: 20\n") && divided.ends_with("\n400\n"));
    assert_eq!(
        json(&["perft", "--depth", "1", "--divide", "--json", "--fen", "7k/8/8/8/8/8/7r/K7 w"]),
        json!({"depth": 1, "nodes": 1, "moves": {"a1b1": 1}})
    );
}

#[test]
fn judge_gives_the_verdict_and_the_reason() {
    assert_eq!(output(&["judge", "h2e2"]), "ongoing black to move\n");
    assert_eq!(
        output(&["judge", "--game", "chess", "e2e4", "f7f6", "d2d4", "g7g5", "d1h5"]),
        "white-wins checkmate\n"
    );
    assert_eq!(
        output(&["judge", "--fen", "3k5/9/4P4/9/9/9/9/9/9/4K4 w", "E7-E8"]),
        "red-wins stalemate\n"
    );
    assert_eq!(
        output(&["judge", "--no-capture-limit", "2", "h2e2 h9g7 h0g2"]),
        "draw move limit (after ply 2 of 3)\n"
    );
    assert_eq!(
        json(&["judge", "--json", "--fen", "7k/8/8/8/8/8/8/K7 w"]),
        json!({"verdict": "draw", "reason": "insufficient material", "ply": 0})
    );
}

#[test]
fn bench_repeats_and_adds_up_over_the_games() {
    let nodes = |more: &[&str]| {
        json(&[&["bench", "--depth", "6", "--json"], more].concat())["nodes"].as_u64().unwrap()
    };
    assert_eq!(nodes(&[]), nodes(&["--game", "chess"]) + nodes(&["xiangqi"]));
    assert!(nodes(&["--set", "pruning=medium"]) > nodes(&[]));
    let text = output(&["bench", "--depth", "6"]);
    let [count, "nodes", speed, "nps"] =
        text.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..]
    else {
        panic!("{text}")
    };
    assert!(count == nodes(&[]).to_string() && speed.parse::<u64>().is_ok());
}

#[test]
fn failure_is_status_one_and_wrong_usage_two() {
    let xiangqi = format!("{XIANGQI_BOARD} w");
    for (arguments, status, reason) in [
        (&["perft", "--depth", "1", "--fen", "8/8 w"][..], 1, "bad FEN: the board has 2 rows"),
        (
            &["perft", "--depth", "1", "--game", "chess", "--fen", &xiangqi],
            1,
            "the FEN is of xiangqi",
        ),
        (&["judge", "h2e2", "h2e2"], 1, "move 2: 'h2e2' is illegal"),
        (&["bench", "--set", "colour=red"], 1, "no option 'colour'"),
        (&["bench", "--set", "colour"], 2, "NAME=VALUE"),
        (&["bench", "--threads", "1025"], 2, "1024"),
        (&["perft"], 2, "--depth"),
        (&["judge", "--rules", "sky"], 2, "asian, computer"),
    ] {
        let (found, out, errors) = run(arguments);
        assert!(
            found == status && out.is_empty() && errors.contains(reason),
            "{arguments:?}: {found} {errors}"
        );
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut process = Command::new(LIANGYI)
        .args(["bench", "--depth", "9"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(process.stdout.take());
    let ended = process.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn judge_takes_any_notation() {
    assert!(
        output(&["judge", "--game", "chess", "f3 e7e5 g4 Qh4#"])
            .starts_with("black-wins checkmate")
    );
}
