//! `suite` and `analyze`.

use serde_json::{Value, json};

use crate::support::{Folder, json, output, run};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/RR2K3 w - -";
const STALEMATE_WIN: &str = "3k5/5P3/9/9/9/9/9/9/9/4K4 w - -";

#[test]
fn each_kind_of_answer_is_marked() {
    let cases = [
        (format!("{BACK_RANK} bm Ra8# Rb8#;"), true),
        (format!("{BACK_RANK} bm Kd1;"), false),
        // Two moves mate at once, and each is as good as the other.
        (format!("{BACK_RANK} bm Ra8#; dm 1;"), true),
        (format!("{BACK_RANK} bm Rb8#; dm 1;"), true),
        (format!("{BACK_RANK} am Kd1;"), true),
        (format!("{BACK_RANK} am Ra8 Rb8;"), false),
        (format!("{STALEMATE_WIN} bm F8-E8;"), true),
        ("7k/8/5K2/8/8/8/8/R7 w - - dm 2;".into(), true),
        ("7k/8/5K2/8/8/8/8/R7 w - - dm 1;".into(), false),
        ("7k/8/8/8/8/8/P7/K7 w - - bm Kb2 Kb1 a3 a4;".into(), true),
    ];
    let folder = Folder::new();
    let file = folder
        .write("suite.epd", cases.iter().map(|case| format!("{}\n", case.0)).collect::<String>());
    let tally = json(&["suite", &file, "--depth", "6", "--json"]);
    let marks: Vec<&Value> =
        tally["positions"].as_array().unwrap().iter().map(|position| &position["solved"]).collect();
    assert_eq!(json!(marks), json!(cases.map(|case| case.1)));
    assert_eq!(json!([tally["solved"], tally["total"], tally["mates"]]), json!([7, 10, 10]));

    let text = output(&["suite", &file, "--depth", "6"]);
    assert!(
        text.lines().nth(1).unwrap().trim().starts_with("1/2")
            && text.ends_with("solved 7 of 10, mates 10\n"),
        "{text}"
    );
}

#[test]
fn a_bad_line_is_reported_by_number_and_the_rest_are_run() {
    let folder = Folder::new();
    let file = folder.write("suite.epd", format!("{BACK_RANK} dm 1;\nnonsense\n\n{BACK_RANK} bm Qh5;\n{BACK_RANK}\n8/8/8/8/8/8/8/8 w bm e4;\n{STALEMATE_WIN} dm 1;"));
    let (status, out, errors) = run(&["suite", &file, "--nodes", "2000", "--json"]);
    assert_eq!((status, &serde_json::from_str::<Value>(&out).unwrap()["solved"]), (1, &json!(2)));
    for reason in [
        "line 2: there is no position",
        "line 4: bm: 'Qh5'",
        "line 5: there is no bm",
        "line 6: white has no king",
    ] {
        assert!(errors.contains(&format!("suite.epd: {reason}")), "{errors}");
    }
    for (file, reason) in [
        (folder.path("missing.epd"), "cannot read"),
        (folder.write("empty.epd", ""), "no position"),
    ] {
        assert!(
            matches!(run(&["suite", &file]), (1, out, errors) if out.is_empty() && errors.contains(reason))
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = format!("{STALEMATE_WIN} dm 1; id \"象棋残局\";\n{BACK_RANK} dm 1; id \"two\";\n");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let (before, after) = clean.split_once("象棋残局").unwrap();
    for bytes in [
        clean.clone().into_bytes(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        format!("My puzzles, 1/2/2020\n# a comment\n\n  {clean}\n\n").into(),
        utf16(&format!("\u{feff}{clean}")),
        [before.as_bytes(), b"\xCF\xF3\xC6\xE5\xB2\xD0\xBE\xD6", after.as_bytes()].concat(),
    ] {
        let (status, out, _) =
            run(&["suite", &Folder::new().write("suite.epd", bytes), "--depth", "3", "--json"]);
        let tally: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(
            json!([
                status,
                tally["solved"],
                tally["positions"][0]["id"],
                tally["positions"][1]["id"]
            ]),
            json!([0, 2, "象棋残局", "two"])
        );
    }
}

#[test]
fn analyze_gives_the_best_lines_of_a_position_or_a_file() {
    let found = json(&["analyze", "--fen", BACK_RANK, "--depth", "5", "--lines", "3", "--json"]);
    let lines = &found["positions"][0]["lines"];
    assert_eq!(json!([lines[0]["score"], lines[1]["score"]]), json!([{"mate": 1}, {"mate": 1}]));
    assert!(lines[2]["moves"].as_array().unwrap().len() > 1 && lines[3].is_null());

    let folder = Folder::new();
    let text = output(&[
        "analyze",
        &folder.write("fens.txt", format!("{STALEMATE_WIN} 0 1\n7k/5Q2/6K1/8/8/8/8/8 b")),
        "--movetime",
        "20",
    ]);
    assert!(
        text.contains("mate 1  f8e8\n") && text.ends_with("the game is over: stalemate\n"),
        "{text}"
    );
}
