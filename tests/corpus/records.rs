//! Real game records, books and endgame tables.

use std::fs;

use liangyi_records::read::{Known, Reader};
use serde_json::Value;

use super::{path, rows};
use crate::support::{Engine, Folder, json, output, run};

fn games(file: &str) -> Vec<Value> {
    output(&["convert", file, "--to", "jsonl"])
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn plies(game: &Value) -> usize {
    game["moves"].as_array().unwrap().len()
}

fn whole_tree(line: &Value) -> usize {
    let notes = line["notes"].as_array().into_iter().flatten();
    plies(line)
        + notes
            .flat_map(|note| note["variations"].as_array())
            .flatten()
            .map(whole_tree)
            .sum::<usize>()
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_record_reads_as_other_programs_read_it() {
    for row in rows("games/expected.tsv") {
        let games = games(&path(&format!("games/{}", row["file"])));
        let end = games[0]["final_fen"]
            .as_str()
            .unwrap()
            .split(' ')
            .take(2)
            .collect::<Vec<&str>>()
            .join(" ");
        if row["games"].is_empty() {
            assert!(row["notes"].ends_with(&format!("{} plies, ending {end}", plies(&games[0]))));
            continue;
        }
        let counts = [games.len(), plies(&games[0]), games.iter().map(plies).sum()]
            .map(|count| count.to_string());
        assert_eq!(
            counts,
            ["games", "first_game_plies", "total_plies"].map(|key| row[key].clone()),
            "{row:?}"
        );
        assert_eq!(end, row["first_game_final_fen"], "{row:?}");
        if let Some(notes) = row["notes"].strip_suffix(" moves in the whole tree") {
            assert!(notes.ends_with(&format!(" {}", whole_tree(&games[0]))), "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_record_reads_the_same_when_saved_again_or_converted() {
    let folder = Folder::new();
    for row in rows("games/expected.tsv") {
        let file = path(&format!("games/{}", row["file"]));
        let (bytes, mut expected) = (fs::read(&file).unwrap(), games(&file));
        if !file.ends_with(".xqf") && bytes.len() < 200_000 {
            let text = liangyi_records::files::read_text(file.as_ref()).unwrap();
            // One file mixes encodings, so its names change when it is saved in one.
            let expected = games(&folder.write("plain", &text));
            let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for saved in [
                windows.into_bytes(),
                wide,
                text.replace('\n', "\r").into(),
                format!("My games\n\n{text}\x1a").into(),
            ] {
                assert_eq!(games(&folder.write("again", saved)), expected, "{file}");
            }
        }
        let mut converted = games(&folder.write("converted", output(&["convert", &file])));
        converted.iter_mut().chain(&mut expected).for_each(|game| drop(game["tags"].take()));
        assert_eq!(converted, expected, "{file}");
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn ccbridge_files_are_read_or_named() {
    assert_eq!(games(&path("ccbridge/lesson.cbr")).iter().map(plies).collect::<Vec<_>>(), [28]);
    let library = games(&path("ccbridge/library.cbl"));
    assert_eq!((library.len(), library.iter().map(plies).sum::<usize>()), (37, 3098));
    assert_eq!(
        ["Red", "RedTeam", "Black", "Date"].map(|tag| &library[1]["tags"][tag]),
        ["徐天红", "江苏", "徐天利", "1989年6月3日"]
    );
    assert!(run(&["convert", &path("ccbridge/old-form.cbl")]).2.contains("older"));
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_typed_record_reads_as_it_was_meant_or_says_what_is_wrong() {
    for row in rows("typed/expected.tsv") {
        let file = path(&format!("typed/{}", row["file"]));
        let (status, out, errors) = run(&["convert", &file, "--to", "jsonl"]);
        if status != 0 {
            let errors = errors.replace(&file, "");
            assert!(
                !row["message"].is_empty() && errors.contains(&row["message"]),
                "{row:?}: {errors}"
            );
            continue;
        }
        let first = out.lines().next().unwrap();
        let game: Value = serde_json::from_str(first).unwrap();
        assert_eq!(game["moves"], Value::from_iter(row["moves"].split(' ')), "{row:?}");
        assert!(first.contains(&row["holds"]) && errors.is_empty(), "{row:?}: {first}{errors}");
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_book_gives_the_moves_that_its_own_reader_does() {
    for row in rows("books/expected.tsv") {
        let found = json(&[
            "book",
            "probe",
            &path(&format!("books/{}", row["file"])),
            "--fen",
            &row["fen"],
            "--json",
        ]);
        let word =
            |entry: &Value| format!("{}:{}", entry["move"].as_str().unwrap(), entry["weight"]);
        let mut found: Vec<String> = found.as_array().unwrap().iter().map(word).collect();
        let mut expected: Vec<&str> =
            row["moves_and_weights"].split(' ').filter(|word| *word != "none").collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{row:?}");
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn books_of_master_games_are_played_from_and_then_the_search_takes_over() {
    let folder = Folder::new();
    for (file, protocols) in
        [("chess-anand-2000", &["uci"][..]), ("xq-masters-big5", &["ucci", "uci"])]
    {
        let book = folder.path(file);
        output(&[
            "book",
            "build",
            &path(&format!("games/{file}.pgn")),
            "--output",
            &book,
            "--plies",
            "12",
        ]);
        let start =
            games(&path(&format!("games/{file}.pgn")))[0]["fen"].as_str().unwrap().to_string();
        for protocol in protocols {
            let (mut engine, mut moves) = (Engine::speaking(protocol), String::new());
            engine.send(if *protocol == "uci" {
                format!("setoption name BookFile value {book}")
            } else {
                format!("setoption bookfiles {book}")
            });
            let last = (0..40).find(|_| {
                let thought =
                    engine.think(&format!("position fen {start} moves {moves}\ngo depth 6"));
                moves += &format!(" {}", thought.best_move());
                !thought.0[0].ends_with("book move") && thought.number("depth") == 6
            });
            assert!(last.is_some_and(|ply| ply >= 8), "{moves}");
        }
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn whatever_is_read_from_a_damaged_record_can_be_written_and_read_again() {
    let mut random = fastrand::Rng::with_seed(1);
    // A file with a zero byte near its start is refused whole.
    let read =
        |bytes: &[u8]| Reader::new(bytes, Known::default()).map_or(Vec::new(), Vec::from_iter);
    for row in rows("games/expected.tsv") {
        let mut whole = fs::read(path(&format!("games/{}", row["file"]))).unwrap();
        whole.truncate(4000);
        for _ in 0..150 {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..4) {
                let (at, other) = (random.usize(..bytes.len()), random.usize(..whole.len()));
                match random.u8(..4) {
                    0 => bytes[at] = random.u8(..),
                    1 => bytes.insert(at, *random.choice(b"(){}[]\"\\.$;\n").unwrap()),
                    2 => drop(bytes.splice(at..at, whole[other..].iter().take(20).copied())),
                    _ => drop(bytes.drain(at..bytes.len().min(at + 9))),
                }
            }
            for record in read(&bytes).into_iter().flatten() {
                let pgn = record.to_pgn(record.style);
                assert!(
                    matches!(&read(pgn.as_bytes())[..], [Ok(again)] if again.end() == record.end()),
                    "{pgn}"
                );
            }
        }
    }
}
