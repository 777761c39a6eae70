//! One small file of each format of our own. Every later release must open them, so they are never
//! written again: a new version of a format gets a new file beside the old.

use std::fs;

use serde_json::json;

use crate::support::{Engine, Folder, json, output};

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn books_of_version_1() {
    let text = fs::read_to_string(fixture("xiangqi-book.txt")).unwrap();
    for name in ["xiangqi.book", "xiangqi-book.txt"] {
        assert_eq!(
            json(&["book", "probe", &fixture(name), "--json"])[0],
            json!({ "move": "h2e2", "weight": 8, "wins": 1, "draws": 1, "losses": 1 })
        );
        assert_eq!(output(&["book", "export", &fixture(name), "--to", "full-text"]), text);
    }
}

#[test]
fn evaluations_of_versions_1_and_2() {
    // Those of version 2 have threat inputs, whose meaning must not change.
    for (name, fen, pawns) in [
        ("chess.eval", "4k3/pp6/8/8/8/8/PPP5/1N2K3 w", "+0.81"),
        ("chess-2-edition-1.eval", "r3k3/pp2q3/2n5/1B5P/8/8/PPP1R3/1N4K1 w", "+1.71"),
        ("xiangqi-2.eval", "4kab2/4a4/2n1b4/p3C4/9/2R6/P7r/4B4/4A4/4KA3 w", "-1.23"),
    ] {
        let lines = format!("setoption EvalFile {}\nposition fen {fen}\neval", fixture(name));
        assert_eq!(
            Engine::speaking("uci").replies(lines),
            [format!("Evaluation: {pawns} pawns for the side to move")]
        );
    }
}

/// No release had chess threats of edition 0. Read as today's, they would give wrong scores.
#[test]
fn an_evaluation_with_threats_of_another_edition_is_refused() {
    let mut engine = Engine::speaking("uci");
    engine.send(format!("setoption EvalFile {}\nposition startpos", fixture("chess-2.eval")));
    assert!(engine.think("go depth 1").0[0].contains("threat inputs are those of another version"));
}

#[test]
fn a_state_of_version_1() {
    let (folder, saved) = (Folder::new(), fs::read(fixture("match.state")).unwrap());
    let state = folder.write("match.state", &saved);
    let command = "match self self,nodes=50 --set evaluation=unfitted --nodes 200 --games 4 --json";
    let arguments: Vec<_> = command.split(' ').chain(["--state", &state]).collect();
    assert_eq!(json(&arguments)["wins"], 4);
    assert_eq!(fs::read(state).unwrap(), saved, "a game was played again");
}

#[test]
fn a_shard_and_a_checkpoint_of_version_1() {
    let folder = Folder::new();
    folder.write("linear.checkpoint", fs::read(fixture("linear.checkpoint")).unwrap());
    let (shard, model) = (fixture("chess.shard"), folder.path("linear"));
    let course = json(&["train", &shard, "--linear", "--epochs", "40", "-o", &model, "--json"]);
    assert_eq!(
        json!([course["positions"], course["held_out_positions"], course["resumed_epochs"]]),
        json!([472, 25, 3])
    );
}

#[test]
fn an_endgame_table_of_version_1() {
    let fen = "9/4k4/9/9/9/9/9/9/9/N2K5 w";
    let answer = output(&["tables", "probe", "--tables", &fixture(""), "--fen", fen]);
    assert!(answer.starts_with("win in 13 plies"), "{answer}");
}
