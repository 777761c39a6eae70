//! The studies, and what they are meant to show.

use serde_json::{Value, json};

use crate::support::{Folder, json, output, run, timeless};

/// Morphy's mate in two, and a rook that leaves a cannon without a move.
const ZUGZWANGS: [(&str, &str); 2] =
    [("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "a1a6"), ("3c5/3k5/9/6R2/9/9/9/9/9/4K4 w - -", "g6g9")];

/// Where a pass errs depends on the evaluation, so these tests keep to the one that never changes.
/// They use 16 of the built-in positions, unless they bring their own.
fn study(arguments: &str, more: &[&str]) -> Value {
    let mut words: Vec<&str> = arguments.split(' ').collect();
    if !["--fen", "--suite", "--zugzwangs"]
        .iter()
        .any(|flag| words.contains(flag) || more.contains(flag))
    {
        words.splice(1..1, ["--sample", "16"]);
    }
    json(&[&["study"], &words[..], more, &["--set", "evaluation=unfitted", "--json"]].concat())
}

fn row<'a>(findings: &'a Value, name: &str) -> &'a Value {
    findings["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["name"] == name)
        .unwrap_or_else(|| panic!("no row {name}"))
}

fn column(findings: &Value, key: &str) -> Vec<Value> {
    findings["rows"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn nodes(findings: &Value, name: &str) -> u64 {
    row(findings, name)["nodes"].as_u64().unwrap()
}

#[test]
fn in_zugzwang_null_move_errs_the_audit_catches_it_and_verification_cures_it() {
    let mut refuted = 0;
    for (fen, best) in ZUGZWANGS {
        let findings =
            study("null-move --depth 8 --audit 20000 --set nullguard=none --fen", &[fen]);
        let finds_mate =
            |row: &Value| row["best"]["move"] == best && row["best"]["score"]["mate"].is_number();
        let verdicts = ["off", "r2", "r3", "verified"].map(|name| finds_mate(row(&findings, name)));
        assert_eq!(verdicts, [true, false, false, true], "{fen}");
        assert!(row(&findings, "r3")["audit"]["zugzwang"].as_u64() > Some(0));
        assert_eq!(row(&findings, "r3")["refuted"], 0);
        refuted += row(&findings, "verified")["refuted"].as_u64().unwrap();
    }
    assert!(refuted > 0);
}

/// Two passes cost eight plies, so it takes more depth than verification does.
#[test]
fn a_double_null_move_cures_it_too() {
    let rows = "self,nullverify=none self,nullverify=double";
    let findings = study(
        &format!("compare {rows} --depth 14 --set nullreduction=r3 --fen"),
        &[ZUGZWANGS[0].0],
    );
    assert_eq!(
        [0, 1].map(|index| findings["rows"][index]["best"]["score"]["mate"] == 2),
        [false, true]
    );
}

#[test]
fn one_position_shows_where_the_move_changes_and_the_cut_off_behind_it() {
    for (fen, best) in ZUGZWANGS {
        let findings = study("null-move --depth 6 --fen", &[fen]);
        let change = &row(&findings, "r2")["change"];
        assert_eq!(
            json!([
                change["without"]["move"],
                change["cutoff"]["path"],
                change["cutoff"]["cause"],
                change["is_confirmed"]
            ]),
            json!([best, [best], "zugzwang", true]),
            "{change}"
        );
        let text = output(&[
            "study",
            "null-move",
            "--depth",
            "6",
            "--set",
            "evaluation=unfitted",
            "--fen",
            fen,
        ]);
        assert!(
            text.contains("'r2' first changes the move at depth")
                && text.contains(change["cutoff"]["fen"].as_str().unwrap())
        );
    }
}

#[test]
fn the_audit_tells_lost_depth_too_and_leaves_the_search_alone() {
    // After Qg6 a pass seems safe, but allows mate.
    let threat = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w";
    let findings = study("null-move --depth 4 --audit 20000 --fen", &[threat]);
    assert!(row(&findings, "r3")["audit"]["lost_depth"].as_u64() > Some(0));
    for game in ["xiangqi", "chess"] {
        let audited = study("null-move --depth 5 --game", &[game]);
        assert_eq!(
            json!(column(&audited, "name")),
            json!(["off", "r1", "r2", "r3", "adaptive", "verified", "double", "dynamic"])
        );
        assert!(
            nodes(&audited, "off") > nodes(&audited, "r1")
                && nodes(&audited, "r1") > nodes(&audited, "r2")
        );
        assert_eq!(
            json!([row(&audited, "off")["tried"], row(&audited, "off")["same_score"]]),
            json!([0, 16])
        );

        let audit = &row(&audited, "r3")["audit"];
        let total = |groups: &Value| {
            groups
                .as_object()
                .unwrap()
                .values()
                .map(|group| group["audited"].as_u64().unwrap())
                .sum::<u64>()
        };
        assert_eq!(
            json!([total(&audit["by_depth"]), total(&audit["by_officers"])]),
            json!([audit["audited"], audit["audited"]])
        );
        assert!(audit["share"].as_f64() < Some(0.2), "{audit}");
        assert_eq!(
            column(&audited, "nodes"),
            column(&study("null-move --depth 5 --audit 0 --game", &[game]), "nodes")
        );
    }
}

#[test]
fn results_repeat_exactly_on_any_number_of_cores() {
    for arguments in [
        "null-move --nodes 3000 --games 2 --game-nodes 100",
        "null-move --depth 5 --profile modern",
        "ordering --depth 4 --max-nodes 50000",
    ] {
        assert_eq!(
            timeless(study(arguments, &["--jobs", "1"])),
            timeless(study(arguments, &["--jobs", "3"])),
            "{arguments}"
        );
    }
}

#[test]
fn a_study_runs_the_very_search_that_plays() {
    let fen = ["--fen", crate::library::conformance::CHESS[1], "--depth", "8"];
    let played = json(&[&["analyze", "--json", "--set", "evaluation=unfitted"], &fen[..]].concat());
    assert_eq!(
        nodes(&study("null-move --profile modern", &fen), "dynamic"),
        played["positions"][0]["nodes"]
    );
}

#[test]
fn every_ordering_has_the_score_of_minimax() {
    for game in ["xiangqi", "chess"] {
        let findings = study("ordering --depth 3 --game", &[game]);
        assert_eq!(column(&findings, "same_score"), vec![json!(16); 8]);
        assert!(
            nodes(&findings, "minimax") > nodes(&findings, "alphabeta")
                && nodes(&findings, "alphabeta") > nodes(&findings, "best-line")
        );
    }
    let deeper = study(
        "ordering --depth 5 --max-nodes 1000000 --fen",
        &[crate::library::conformance::CHESS[0]],
    );
    let histories = ["killers", "history", "schaeffer", "golch"].map(|name| nodes(&deeper, name));
    assert_eq!(std::collections::HashSet::from(histories).len(), 4, "{histories:?}");
    // Each iteration of minimax makes every move that perft counts, at every length.
    let start = study("ordering --depth 3 --fen", &[crate::library::conformance::CHESS[0]]);
    assert_eq!(nodes(&start, "minimax"), 3 * 20 + 2 * 400 + 8902);
}

#[test]
fn a_row_too_costly_is_left_out_but_keeps_the_depths_that_it_reached() {
    let findings = study(
        "ordering --depth 4 --max-nodes 150000 --fen",
        &[crate::library::conformance::CHESS[0]],
    );
    assert_eq!(
        json!([findings["rows"][0]["name"], findings["left_out"][0]["name"]]),
        json!(["alphabeta", "minimax"])
    );
    assert_eq!(findings["left_out"][0]["by_depth"].as_array().unwrap().len(), 3);
}

#[test]
fn at_a_node_limit_mates_do_not_swamp_the_depth() {
    let findings = study("null-move --nodes 60000 --audit 0", &[]);
    assert!(
        column(&findings, "median_depth")
            .iter()
            .all(|depth| (3.0..20.0).contains(&depth.as_f64().unwrap()))
    );
    assert!(column(&findings, "branching").iter().all(Value::is_number));
    assert!(
        matches!(run(&["study", "null-move", "--max-nodes", "5"]), (1, _, errors) if errors.contains("--max-nodes"))
    );
}

#[test]
fn quiescence_calms_the_swing() {
    let findings = study("quiescence --depth 3", &[]);
    let swings = |row: usize| {
        ["swing_low", "swing", "swing_high"]
            .map(|key| column(&findings, key)[row].as_f64().unwrap())
    };
    let (off, full) = (swings(0), swings(2));
    assert!(off[1] > 2.0 * full[1], "{off:?} {full:?}");
    assert!([full, off].concat().is_sorted_by(|a, b| a < b), "{off:?} {full:?}");
}

#[test]
fn compare_takes_any_settings_and_a_suite() {
    let folder = Folder::new();
    let file = folder
        .write("suite.epd", ZUGZWANGS.map(|(fen, best)| format!("{fen} bm {best};\n")).concat());
    let findings = study(
        "compare self,nullmove=off self,nullverify=none,nullguard=none self,nullmove=off --depth 6 --games 4 --game-nodes 200 --suite",
        &[&file],
    );
    assert_eq!(json!(column(&findings, "solved")), json!([2, 0, 2]));
    assert_eq!(
        json!([findings["rows"][2]["games"]["pairs"], findings["rows"][2]["games"]["elo"]]),
        json!([[0, 0, 2, 0, 0], 0.0])
    );
    for (row, reason) in [("self,colour=red", "no option 'colour'"), ("uci:other", "a match can")] {
        assert!(
            matches!(run(&["study", "compare", "self", row]), (1, _, errors) if errors.contains(reason))
        );
    }
}

#[test]
fn the_page_the_csv_and_the_epd() {
    let folder = Folder::new();
    let suite = folder.write(
        "suite.epd",
        ZUGZWANGS.map(|(fen, best)| format!("{fen} bm {best}; id \"<script>=1+1\";\n")).concat(),
    );
    let (page, epd, plots) =
        (folder.path("page.html"), folder.path("false.epd"), folder.path("plots"));
    let csv = output(&[
        "study",
        "null-move",
        "--suite",
        &suite,
        "--depth",
        "5",
        "--csv",
        "--html",
        &page,
        "--epd",
        &epd,
        "--plots",
        &plots,
    ]);
    assert!(csv.starts_with("name,at,median_depth,nodes,solved,") && csv.contains("\nr2,depth,5,"));
    assert_eq!(csv.lines().count(), 1 + 8 * (2 + 5));

    let page = std::fs::read_to_string(page).unwrap();
    assert!(
        page.contains("&lt;script&gt;")
            && page.contains("<polyline")
            && page.contains("將")
            && page.contains("♚")
    );
    assert!(["<script", "src=", "href=", "@import"].iter().all(|outside| !page.contains(outside)));
    assert_eq!(std::fs::read_dir(plots).unwrap().count(), 3);
    assert!(json(&["analyze", &epd, "--depth", "1", "--json"])["positions"][1].is_object());

    let (status, _, errors) =
        run(&["study", "null-move", "--depth", "99", "--html", &folder.path("missing/page.html")]);
    assert!(status == 1 && errors.contains("cannot write"), "the run must not start");
}

#[test]
fn the_built_in_positions_are_many_span_the_phases_and_hold_no_picked_zugzwang() {
    use liangyi_lab::study::{built_in_positions, zugzwang_positions};
    for game in [liangyi_records::GameKind::Xiangqi, liangyi_records::GameKind::Chess] {
        let fens: std::collections::HashSet<String> =
            built_in_positions(game).iter().map(|record| record.position.fen()).collect();
        assert!(fens.len() >= 200);
        assert!(zugzwang_positions(game).iter().all(|it| !fens.contains(&it.position.fen())));
        let pieces =
            |fen: &String| fen.split(' ').next().unwrap().matches(char::is_alphabetic).count();
        for phase in [2..=14, 15..=24, 25..=32] {
            assert!(fens.iter().filter(|fen| phase.contains(&pieces(fen))).count() >= 20);
        }
    }
}

#[test]
fn ratios_follow_from_each_position_and_lie_in_their_intervals() {
    let findings = study("null-move --depth 4 --by-position", &[]);
    let total = |name: &str| -> f64 {
        let positions = row(&findings, name)["by_position"].as_array().unwrap();
        assert_eq!(positions.len(), 16);
        positions.iter().map(|position| position["nodes"].as_f64().unwrap()).sum()
    };
    let [low, ratio, high] =
        ["ratio_low", "ratio", "ratio_high"].map(|key| row(&findings, "r2")[key].as_f64().unwrap());
    assert!((ratio - total("r2") / total("off")).abs() < 1e-9 && low < ratio && ratio < high);
    assert_eq!(row(&findings, "r2")["settings"]["nullreduction"], "r2");
    assert_eq!(findings["setup"]["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_audit_grades_a_missed_mate_above_a_slight_error_in_any_comparison() {
    let sizes = |positions: &str| {
        let rows = "self,nullmove=off self,nullreduction=r3,nullverify=none,nullguard=none";
        let findings = study(&format!("compare {rows} --depth 5 {positions}"), &[]);
        let count = |size: &str| findings["rows"][1]["audit"][size].as_u64().unwrap();
        let sizes = ["slight", "moderate", "serious", "decisive"].map(count);
        assert_eq!(sizes.iter().sum::<u64>(), count("false"));
        sizes
    };
    assert!(sizes("--zugzwangs")[3] > 0);
    assert!(sizes("--audit 200")[0] > 0);
}

#[test]
fn a_sample_of_games_takes_a_position_from_each_before_a_second_from_any() {
    let folder = Folder::new();
    let games = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *\n\n[Round \"2\"]\n1. d4 d5 *\n";
    let file = folder.write("games.pgn", format!("[Round \"1\"]\n{games}"));
    for seed in ["1", "2", "3"] {
        let findings =
            study("ordering --depth 1 --by-position --sample 2 --suite", &[&file, "--seed", seed]);
        let positions = findings["rows"][0]["by_position"].as_array().unwrap();
        let mut games: Vec<&str> =
            positions.iter().map(|it| &it["id"].as_str().unwrap()[..6]).collect();
        games.sort();
        assert_eq!(games, ["game 1", "game 2"]);
    }
}

#[test]
fn an_effect_is_the_geometric_mean_over_the_other_switch() {
    let findings = study("interaction nullmove lmr --depth 6", &[]);
    let [none, null, lmr, both] =
        ["none", "nullmove", "lmr", "nullmove+lmr"].map(|name| nodes(&findings, name) as f64);
    let expected = [
        (null / none * both / lmr).sqrt(),
        (lmr / none * both / null).sqrt(),
        both / lmr / (null / none),
    ];
    for (effect, expected) in findings["effects"].as_array().unwrap().iter().zip(expected) {
        assert!((effect["ratio"].as_f64().unwrap() - expected).abs() < 1e-9, "{effect}");
    }
    assert_eq!(findings["effects"][2]["switches"], json!(["nullmove", "lmr"]));
}

#[test]
fn each_new_switch_changes_the_search() {
    let switches = "nullpv=on nullstore=on historypruning=off probcut=off lmr_base=0";
    let rows = format!("self self,{}", switches.replace(' ', " self,"));
    // So short a search gathers too little history to reach the tuned margin.
    let margin = ["--set", "history_pruning_per_ply=1000"];
    let findings = study(&format!("compare {rows} --depth 8 --audit 0 --profile modern"), &margin);
    let nodes = column(&findings, "nodes");
    assert!(nodes.len() == 6 && !nodes[1..].contains(&nodes[0]), "{nodes:?}");
}
