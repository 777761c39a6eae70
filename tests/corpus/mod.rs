//! Published counts and rulings, read from the folder that `LIANGYI_CORPUS` names.

mod mates;
mod records;
mod syzygy;
mod tables;

use std::collections::HashMap;

use crate::support::{json, output};

pub fn path(name: &str) -> String {
    let folder =
        std::env::var("LIANGYI_CORPUS").expect("LIANGYI_CORPUS names the folder of test data");
    format!("{folder}/{name}")
}

fn rows(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(path(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines.map(|cells| header.clone().zip(cells).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_perft_count() {
    for row in rows("rules/perft.tsv") {
        assert_eq!(
            output(&["perft", "--fen", &row["fen"], "--depth", &row["depth"]]).trim(),
            row["nodes"],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_ruling_by_both_rule_sets() {
    for row in rows("rules/rulings.tsv") {
        for (rules, column) in [("asian", "verdict"), ("computer", "computer_verdict")] {
            let ruling = output(&["judge", "--rules", rules, "--fen", &row["fen"], &row["moves"]]);
            assert_eq!(
                ruling.split(' ').next().unwrap(),
                row[column],
                "{} by the {rules} rules",
                row["id"]
            );
        }
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn the_mainland_book_with_its_labels() {
    use crate::library::mainland::{assert_the_loser_varies_and_the_winner_claims, under};

    let (mut missed, mut same_labels, mut labels) = (Vec::new(), 0, 0);
    for row in rows("rules/cxa-rulings.tsv").iter().filter(|row| row["id"].starts_with("cxa")) {
        let (fen, moves) = (&row["fen"], &row["moves"]);
        let verdict = |rules| output(&["judge", "--rules", rules, "--fen", fen, moves]);
        assert!(verdict("asian").starts_with(&row["asian_verdict"]), "{}", row["id"]);
        missed.extend((!verdict("cxa").starts_with(&row["verdict"])).then(|| row["id"].clone()));
        assert_the_loser_varies_and_the_winner_claims(fen, moves);

        let ruling = under(liangyi_xiangqi::RuleSet::Cxa, fen, moves).explain_repetition().unwrap();
        let lead_in = moves.split(' ').count() - 2 * ruling.moves.len();
        for (ours, theirs) in ruling.moves.iter().zip(row["labels"].chars().skip(lead_in)) {
            let ours = ours.label.character();
            same_labels += usize::from(theirs == if "献拦跟".contains(ours) { '闲' } else { ours });
            labels += 1;
        }
    }
    assert_eq!(missed, ["cxa-fig-09", "cxa-fig-26", "cxa-ref-31"]);
    assert_eq!((same_labels, labels), (231, 243));
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_line_of_every_suite_is_read() {
    for (name, total) in [
        ("wac", 300),
        ("bratko-kopec", 24),
        ("wcsac", 1001),
        ("chess-zugzwang", 40),
        ("xiangqi-mates", 600),
        ("xiangqi-zugzwang", 81),
    ] {
        let tally = json(&[
            "suite",
            &path(&format!("suites/{name}.epd")),
            "--depth",
            "1",
            "--hash",
            "1",
            "--json",
        ]);
        assert_eq!(tally["total"], total, "{name}");
    }
}

/// A floor that only a fault would break, at a limit that repeats exactly.
#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn most_tactics_are_solved_in_a_short_search() {
    for (name, floor) in [("wac", 230), ("xiangqi-mates", 570)] {
        let tally = json(&[
            "suite",
            &path(&format!("suites/{name}.epd")),
            "--nodes",
            "50000",
            "--hash",
            "1",
            "--json",
        ]);
        assert!(tally["solved"].as_u64() >= Some(floor), "{name}: {}", tally["solved"]);
    }
}
