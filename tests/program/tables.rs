//! `liangyi tables`, and play with tables.

use std::fs;

use serde_json::json;

use crate::support::{Engine, Folder, field, json, output, run};

/// The longest win of a horse against an advisor, which takes 37 plies...
const HORSE_AND_ADVISOR: &str = "4ka3/9/9/9/9/9/9/9/9/N2K5 w";
/// ...and of a horse against a bare king, which takes 13 plies.
const HORSE: &str = "9/4k4/9/9/9/9/9/9/9/N2K5 w";

fn built(names: &str) -> (Folder, String) {
    let folder = Folder::new();
    let path = folder.path("tables");
    output(
        &[&["tables", "build", "-o", &path], &names.split(' ').collect::<Vec<_>>()[..]].concat(),
    );
    (folder, path)
}

/// An engine with these tables and no others.
fn engine_with(path: &str) -> Engine {
    let mut engine = Engine::speaking("uci");
    let replies = engine
        .replies(format!("setoption BuiltInTables false\nsetoption name TablePath value {path}"));
    assert!(replies[0].starts_with("info string loaded "), "{replies:?}");
    engine
}

#[test]
fn a_table_is_counted_and_probed() {
    let (_folder, path) = built("kn-ka");
    let info = json(&["tables", "info", "KNvKA", "--tables", &path, "--json"]);
    assert_eq!(json!([info["legal"], info["wins"], info["longest"]]), json!([21426, 21366, 37]));
    let answer =
        json(&["tables", "probe", "--tables", &path, "--fen", HORSE_AND_ADVISOR, "--json"]);
    assert_eq!(
        json!([answer["result"], answer["plies"], answer["moves"][0]["plies"]]),
        json!(["win", 37, 37])
    );
    let (status, _, errors) =
        run(&["tables", "probe", "--tables", &path, "--fen", "4k4/9/9/9/9/9/9/9/9/R2K5 w"]);
    assert!(status == 1 && errors.contains("no table xiangqi-KRvK"), "{errors}");
}

#[test]
fn a_draw_with_both_sides_armed_is_not_claimed() {
    let (_folder, path) = built("KPvKP --game xiangqi");
    let fen = "4k4/9/9/p8/9/9/8P/9/9/3K5 w";
    assert!(output(&["tables", "probe", "--tables", &path, "--fen", fen]).starts_with("unproved"));
}

#[test]
fn a_build_keeps_sound_tables_mends_damaged_ones_and_spares_other_files() {
    let (folder, path) = built("KNvKA");
    let file = format!("{path}/xiangqi-KNvKA.lytb");
    let sound = fs::read(&file).unwrap();
    fs::write(&file, &sound[..sound.len() - 1]).unwrap();
    let again = json(&["tables", "build", "KNvKA", "-o", &path, "--json", "--jobs", "3"]);
    assert!(again["tables"][0]["seconds"].is_null() && again["tables"][1]["seconds"].is_f64());
    assert_eq!(fs::read(&file).unwrap(), sound);

    fs::write(&file, "my notes").unwrap();
    assert_eq!(run(&["tables", "build", "KNvKA", "-o", &path]).0, 1);
    assert_eq!(fs::read_to_string(&file).unwrap(), "my notes");

    for (name, cause) in [
        ("KRNCvKRNC", "memory"),
        ("KRRRvK", "more of a piece"),
        ("KQRvKR", "four"),
        ("rook", "king"),
    ] {
        let (status, _, errors) = run(&["tables", "build", name, "-o", &folder.path("other")]);
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn every_line_has_its_true_distance() {
    let (_folder, path) = built("KNvKA");
    let answer =
        json(&["tables", "probe", "--tables", &path, "--fen", HORSE_AND_ADVISOR, "--json"]);
    let thought = engine_with(&path)
        .think(&format!("setoption MultiPV 3\nposition fen {HORSE_AND_ADVISOR}\ngo depth 2"));
    for (place, line) in thought.0.iter().rev().skip(1).take(3).rev().enumerate() {
        let plies = answer["moves"][place]["plies"].as_u64().unwrap();
        assert_eq!(field(line, "mate"), plies.div_ceil(2).to_string(), "{line}");
        assert_eq!(line.split(" pv ").nth(1).unwrap().split(' ').count() as u64, plies);
    }
    assert!(thought.number("tbhits") > 0);
}

#[test]
fn the_search_finds_a_capture_into_a_table_over_ucci() {
    let (_folder, path) = built("KNvKA");
    let mut engine = Engine::speaking("ucci");
    engine.replies(format!("setoption BuiltInTables false\nsetoption egtbpaths {path}"));
    let mut score = |uses: bool| {
        let fen = "3ak4/9/9/9/9/9/1r7/9/N8/3K5 w";
        engine
            .think(&format!("setoption useegtb {uses}\nposition fen {fen}\ngo depth 3"))
            .number("score")
    };
    assert!(score(true) > 9_900 && score(false) < 5_000);
}

#[test]
fn a_win_that_the_move_limit_overtakes_is_not_shown() {
    let (_folder, path) = built("KNvK");
    let mut engine = engine_with(&path);
    let mut think =
        |played: u32| engine.think(&format!("position fen {HORSE} - - {played} 90\ngo depth 4"));
    assert_eq!(think(87).number("mate"), 7);
    assert!(think(88).number("cp") < 100);
}

#[test]
fn a_damaged_or_missing_table_is_named_and_play_goes_on() {
    let (_folder, path) = built("KNvKA");
    let file = format!("{path}/xiangqi-KNvKA.lytb");
    fs::write(&file, &fs::read(&file).unwrap()[..2000]).unwrap();
    let thought =
        engine_with(&path).think(&format!("position fen {HORSE_AND_ADVISOR}\ngo depth 4"));
    assert_eq!(
        thought.0.iter().filter(|line| line.contains("KNvKA.lytb: it is damaged")).count(),
        1
    );
    thought.assert_legal(HORSE_AND_ADVISOR, "", false);
    let (status, _, errors) =
        run(&["analyze", "--fen", HORSE_AND_ADVISOR, "--depth", "3", "--tables", &path]);
    assert!(status == 0 && errors.contains("damaged"), "{errors}");

    let replies =
        Engine::speaking("uci").replies(format!("setoption name TablePath value {path}/none"));
    assert!(replies[0].contains("there is no folder"), "{replies:?}");
}

#[test]
fn basic_endings_need_no_files() {
    let mut engine = Engine::speaking("uci");
    let mut think = |fen: &str| engine.think(&format!("position fen {fen}\ngo nodes 20000"));
    for draw in [
        "2bak4/4a4/4b4/9/9/9/9/9/9/R3K4 w",
        "4k4/9/9/9/9/9/9/9/9/C2K5 w",
        "8/8/4k3/8/8/8/8/1N2K1N1 w",
        "7k/8/8/7P/8/8/4B3/4K3 w",
    ] {
        assert_eq!(think(draw).number("cp"), 0, "{draw}");
    }
    assert_eq!(think(HORSE_AND_ADVISOR).number("mate"), 19);
    assert!(think("8/8/4k3/8/8/8/8/1N2KB2 w").number("cp") > 1000);
}

#[test]
fn games_can_start_in_endings_and_be_labelled_from_the_tables() {
    let folder = Folder::new();
    let play = |name: &str, share: &str| {
        let arguments = ["selfplay", "--game", "chess", "--nodes", "30", "--games", "60", "--json"];
        json(&[&arguments[..], &["--endings", share, "-o", &folder.path(name)]].concat())
    };
    play("endings", "1");
    let shard = fs::read_dir(folder.path("endings")).unwrap().next().unwrap().unwrap().path();
    let text = String::from_utf8_lossy(&fs::read(shard).unwrap()).into_owned();
    assert!(!text.contains("KQkq") && text.matches(" - - 0 1").count() == 60);

    let train = |more: &[&str]| {
        let model = folder.path(&format!("model{}", more.len()));
        output(
            &[
                &[
                    "train",
                    &folder.path("endings"),
                    "--linear",
                    "--epochs",
                    "1",
                    "--json",
                    "-o",
                    &model,
                ],
                more,
            ]
            .concat(),
        );
        fs::read(model).unwrap()
    };
    assert_ne!(train(&[]), train(&["--exact-labels"]));
}

#[test]
fn the_loser_holds_out_longest_even_where_the_winner_could_repeat() {
    let mut engine = Engine::speaking("uci");
    let mut mate = |lines: &str| engine.think(&format!("{lines}\ngo depth 2")).number("mate");
    let start = "position fen 8/8/8/8/8/2k5/8/R3K3 b - - 0 1 moves c3b2 a1a8";
    let shuffle = "b2c3 a8a1 c3b2 a1a8";
    assert_eq!(mate(&format!("{start} {shuffle}")), mate(start));
}
