//! Tournaments, the worth of a switch, tuning and the climb, through the built program.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, json, output, run};

fn result(command: &str, more: &[&str]) -> Value {
    json(&[&Vec::from_iter(command.split(' ')), more, &["--json"]].concat())
}

#[test]
fn a_tournament_ranks_players_by_their_own_limits() {
    let players =
        "tournament self,nodes=1 self,nodes=3000 self,nodes=100 --games 8 --win-score 400";
    let table = result(players, &[]);
    let figure = |player: usize, key: &str| table["players"][player][key].as_f64().unwrap();
    assert!(figure(0, "elo") < figure(2, "elo") && figure(2, "elo") < figure(1, "elo"), "{table}");
    assert!(figure(0, "elo_high") < figure(1, "elo_low"), "{table}");
    assert_eq!((0..3).map(|player| figure(player, "points")).sum::<f64>(), 24.0);

    let gauntlet = result(players, &["--gauntlet"]);
    assert_eq!(json!([0, 1, 2].map(|it| &gauntlet["players"][it]["games"])), json!([16, 8, 8]));
}

#[test]
fn a_row_of_worth_is_the_match_that_it_stands_for() {
    let folder = Folder::new();
    let (conditions, page) = (["--games", "6", "--win-score", "200"], folder.path("page.html"));
    let worth = result(
        "study worth quiescence --budgets 300,100 --html",
        &[&[&page[..]], &conditions[..]].concat(),
    );
    let rows = worth["rows"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(rows.iter().map(|row| json!([row["profile"], row["budget"]]))),
        json!([["classical", 100], ["classical", 300], ["modern", 100], ["modern", 300]])
    );
    let played =
        result("match self self,quiescence=off --profile classical --nodes 300", &conditions);
    for key in ["wins", "losses", "elo", "elo_low", "elo_high"] {
        assert_eq!(rows[1][key], played[key], "{key}");
    }
    assert!(fs::read_to_string(page).unwrap().contains("<polyline"));
}

#[test]
fn a_match_of_worth_ends_once_it_is_precise_enough() {
    let study =
        "study worth quiescence --profile modern --budgets 30 --max-plies 60 --win-score 200";
    let row = |more: &[&str]| result(study, more)["rows"][0].clone();
    let error = |row: &Value| {
        let [low, elo, high] = ["elo_low", "elo", "elo_high"].map(|key| row[key].as_f64().unwrap());
        (elo - low).max(high - elo)
    };
    let (short, long) = (row(&["--games", "100"]), row(&["--games", "200"]));
    let precision = error(&long).ceil();
    assert!(error(&short) > precision, "{short} {long}");

    let (folder, precision) = (Folder::new(), precision.to_string());
    let early = ["--games", "400", "--precision", &precision, "--state", &folder.path("state")];
    assert_eq!(row(&early), long);

    // A state that was cut short within a turn is not judged there, though it is precise enough.
    let state = folder.path("other");
    row(&["--games", "90", "--state", &state]);
    assert_eq!(row(&["--games", "400", "--precision", "2000", "--state", &state]), short);
}

#[test]
fn tuning_mends_a_ruinous_margin() {
    let ruinous = "--set delta=0 --set evaluation=linear";
    let tuned = result(
        &format!(
            "tune delta=200 {ruinous} --game chess --nodes 60 --games 80 --batch 2 --rate 0.1 --win-score 400"
        ),
        &[],
    );
    assert_eq!(json!([tuned["games"], tuned["margins"][0]["start"]]), json!([80, 0]));
    assert!(tuned["margins"][0]["value"].as_i64() > Some(0), "{tuned}");
    assert!(output(&["tune", "--list", "--set", "delta=7"]).contains("\ndelta=7\n"));
    assert!(run(&["tune", "colour"]).2.contains("no margin 'colour'"));
}

#[test]
fn a_climb_keeps_the_better_network_and_goes_on_where_it_stopped() {
    let folder = Folder::new();
    let start = format!("{}/tests/fixtures/chess.eval", env!("CARGO_MANIFEST_DIR"));
    let climb = |name: &str, rounds: &str| {
        let command =
            "climb --game chess --games 40 --nodes 9 --test-games 4 --test-nodes 50 --rate 0.003";
        let found = result(command, &[&folder.path(name), "--start", &start, "--rounds", rounds]);
        (found["rounds"].clone(), fs::read(found["best"].as_str().unwrap()).unwrap())
    };
    let (rounds, best) = climb("unbroken", "2");
    climb("broken", "1");
    assert_eq!(climb("broken", "2"), (rounds.clone(), best.clone()));

    let rounds = rounds.as_array().unwrap();
    assert!(rounds.iter().all(|it| it["is_kept"] == (it["elo"].as_f64().unwrap() > 0.0)));
    let kept = rounds.iter().rposition(|it| it["is_kept"] == true).map_or(0, |index| index + 1);
    let network = fs::read(folder.path(&format!("unbroken/round{kept}.eval"))).unwrap();
    assert_eq!(
        liangyi_core::model::Model::from_bytes(&network).unwrap().rounded().to_bytes(),
        best
    );
}

#[test]
fn calibration_follows_the_results_of_the_games() {
    let folder = Folder::new();
    let draws_when_level = |decided: usize| {
        let model = folder.write("model", include_bytes!("../fixtures/chess.eval"));
        let game = |number: usize| {
            let result = if number < decided { ["1-0", "0-1"][number % 2] } else { "1/2-1/2" };
            format!("[Result \"{result}\"]\n\n1. e4 {{+0.00/9}} e5 {{+0.00/9}} {result}\n\n")
        };
        let games = folder.write("games.pgn", String::from_iter((0..100).map(game)));
        let table = output(&["calibrate", &model, &games]);
        let line = table.lines().find(|line| line.starts_with("32 pieces, +0.00")).unwrap();
        line.split_whitespace().nth(4).unwrap().parse::<i32>().unwrap()
    };
    for (decided, draws) in [(20, 800), (60, 400)] {
        assert!((draws_when_level(decided) - draws).abs() < 30);
    }
}
