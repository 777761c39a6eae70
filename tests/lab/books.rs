//! Opening books: building, editing, playing and learning.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{Engine, Folder, LIANGYI, XIANGQI_BOARD, json, output, run};

const GAMES: &str = "1. e4 e5 2. Nf3 1-0\n1. e4 c5 0-1\n1. e4 e5 1/2-1/2\n1. d4 d5 *\n";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn build(folder: &Folder, name: &str, source: &str, more: &[&str]) -> String {
    let (source, book) = (folder.write("source", source), folder.path(name));
    output(&[&["book", "build", &source, "--output", &book], more].concat());
    book
}

fn weights(book: &str, moves: &str) -> String {
    let found = json(&["book", "probe", book, moves, "--json"]);
    let words = found
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| format!("{}:{}", entry["move"].as_str().unwrap(), entry["weight"]));
    words.collect::<Vec<String>>().join(" ")
}

#[test]
fn a_book_keeps_results_within_its_limits_and_can_be_added_to() {
    let folder = Folder::new();
    let book = build(&folder, "b", GAMES, &[]);
    assert_eq!(
        json(&["book", "probe", &book, "--json"])[0],
        json!({ "move": "e2e4", "weight": 6, "wins": 1, "draws": 1, "losses": 1 })
    );
    assert_eq!(weights(&book, "e4"), "e7e5:3 c7c5:3");
    assert_eq!(weights(&build(&folder, "b", "1. d4 1-0", &["--add"]), ""), "e2e4:6 d2d4:5");
    assert_eq!(weights(&build(&folder, "b", GAMES, &["--min-games", "2"]), "e4"), "e7e5:3");
    assert_eq!(weights(&build(&folder, "b", GAMES, &["--plies", "2"]), "e4 e5"), "");
    let verified =
        build(&folder, "b", "1. e4 e5 2. Ba6 *\n1. e4 e5 2. Nf3 *", &["--verify", "--depth", "5"]);
    assert_eq!(weights(&verified, "e4 e5"), "g1f3:2");
}

#[test]
fn no_book_is_written_over_with_less_than_it_had() {
    let folder = Folder::new();
    for (name, flags) in [
        ("b.bin", ["--add", "--plies=9"]),
        ("b.txt", ["--add", "--format=liangyi"]),
        ("b", ["--min-games", "9"]),
    ] {
        let book = build(&folder, name, GAMES, &[]);
        let before = fs::read(&book).unwrap();
        assert_eq!(
            run(&[&["book", "build", &folder.path("source"), "-o", &book], &flags[..]].concat()).0,
            1
        );
        assert_eq!(fs::read(&book).unwrap(), before);
    }
    output(&["book", "build", &folder.path(""), "-o", &folder.path("c")]);
    assert_eq!(weights(&folder.path("c"), ""), "e2e4:6 d2d4:2");
}

#[test]
fn mirror_positions_are_one_in_xiangqi() {
    let folder = Folder::new();
    let book = build(&folder, "b", "1. C2.5 H8+7 0-1\n1. C8.5 H2+3 0-1", &[]);
    assert_eq!([weights(&book, "h2e2"), weights(&book, "b2e2")], ["h9g7:6", "b9c7:6"]);
    assert!(run(&["book", "export", &book, "--to", "polyglot"]).2.contains("only chess"));
}

#[test]
fn every_format_holds_the_same_moves() {
    let folder = Folder::new();
    let game =
        "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Bd7 5. gxh8=N e6 6. Nf3 Qe7 7. Be2 O-O-O 8. O-O 1-0";
    let book = build(&folder, "b", game, &[]);
    let text = output(&["book", "export", &book]);
    assert!(
        text.contains(&format!("{START}\ne2e4{{3}}\n"))
            && text.contains("g7h8n{3}")
            && text.contains("e1g1{3}")
    );
    for source in [text.clone(), format!("My book\r\n{}", text.replace('\n', "\r\n"))] {
        assert_eq!(output(&["book", "export", &build(&folder, "c", &source, &[])]), text);
    }
    let full = output(&["book", "export", &book, "--to", "full-text"]);
    assert_eq!(fs::read(build(&folder, "c", &full, &[])).unwrap(), fs::read(&book).unwrap());
    let polyglot = build(&folder, "b.bin", game, &[]);
    assert_eq!(output(&["book", "export", &polyglot]), text);
    let first = [0x46, 0x3B, 0x96, 0x18, 0x16, 0x91, 0xFC, 0x9C, 0x03, 0x1C, 0, 3];
    assert!(fs::read(polyglot).unwrap().chunks(16).any(|record| record.starts_with(&first)));
}

#[test]
fn a_damaged_book_is_named_and_the_search_takes_over() {
    let folder = Folder::new();
    let bytes = fs::read(build(&folder, "b", "1. a3 *", &[])).unwrap();
    let mut flipped = bytes.clone();
    flipped[bytes.len() - 10] ^= 1;
    for (contents, reason) in [
        (&bytes[..bytes.len() - 1], "damaged"),
        (&flipped, "damaged"),
        (b"", "not an opening book"),
        (b"a letter to a friend, and no book", "not an opening book"),
        (format!("{START}\ne2e5{{1}}").as_bytes(), "line 2: 'e2e5'"),
    ] {
        let book = folder.write("bad", contents);
        let (status, _, errors) = run(&["book", "probe", &book]);
        assert!(status == 1 && errors.contains(reason), "{errors}");
        let thought = Engine::speaking("uci")
            .think(&format!("setoption name BookFile value {book}\ngo depth 5"));
        assert!(thought.0[0].contains(reason) && thought.number("depth") == 5);
    }
}

#[test]
fn each_choice_plays_what_it_says_and_analysis_ignores_the_book() {
    let folder = Folder::new();
    let book =
        build(&folder, "书 1", &format!("{START}\na2a3{{30}} h2h3{{2}} a2a4{{1}} g2g4{{0}}"), &[]);
    let mut engine = Engine::speaking("uci");
    engine.send(format!("setoption name BookFile value {book}"));
    let mut played = |options: &str, go: &str| {
        engine.send(options);
        let moves: Vec<String> = (0..80).map(|_| engine.think(go).best_move().into()).collect();
        (
            moves.iter().filter(|mv| *mv == "a2a3").count(),
            Vec::from_iter(BTreeSet::from_iter(moves)).join(" "),
        )
    };
    assert_eq!(played("setoption BookChoice best", "go depth 1").1, "a2a3");
    assert_eq!(played("setoption BookChoice worst", "go depth 1").1, "a2a4");
    assert_eq!(played("", "go depth 1 searchmoves h2h3 g2g4").1, "h2h3");
    assert_eq!(played("setoption BookChoice random", "go depth 1").1, "a2a3 a2a4 h2h3");
    assert!(played("setoption BookChoice weighted", "go depth 1").0 > 50);
    for (off, on) in [
        ("OwnBook false", "OwnBook true"),
        ("UCI_AnalyseMode true", "UCI_AnalyseMode false"),
        ("MultiPV 2", "MultiPV 1"),
    ] {
        assert_eq!(engine.think(&format!("setoption {off}\ngo depth 7")).number("depth"), 7);
        assert_eq!(
            engine.think(&format!("setoption {on}\ngo depth 7")).0[0],
            "info string book move"
        );
    }
    assert_eq!(engine.think("go depth 2").number("depth"), 2);
    assert!(!engine.ask("go infinite", "info depth 6").concat().contains("book"));
}

#[test]
fn a_book_move_is_not_played_if_it_is_banned_or_repeats() {
    let folder = Folder::new();
    let book = build(&folder, "b", &format!("{XIANGQI_BOARD} w\na0a1{{9}} i0i1{{1}}"), &[]);
    let mut engine = Engine::speaking("ucci");
    engine.send(format!(
        "setoption bookfiles {};{book}\nsetoption bookchoice best",
        folder.write("empty", "")
    ));
    assert_eq!(engine.think("position startpos\ngo time 5000").best_move(), "a0a1");
    assert_eq!(engine.think("banmoves a0a1\ngo time 5000").best_move(), "i0i1");
    assert_eq!(
        engine.think("position startpos moves a0a1 a9a8 a1a0 a8a9\ngo time 5000").best_move(),
        "i0i1"
    );
    assert_eq!(engine.think("setoption usebook false\ngo depth 7").number("depth"), 7);
}

#[test]
fn learning_rewards_the_winner_up_to_its_first_new_move_and_leaves_zero_alone() {
    let folder = Folder::new();
    let book = build(&folder, "b", &format!("{START}\ne2e4{{1}} d2d4{{0}}"), &[]);
    let learn = |games: &str, plies: &str| {
        output(&["book", "learn", &folder.write("g", games), "--book", &book, "--plies", plies])
    };
    learn("1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0\n1. d4 d5 1-0\n1. c4 1/2-1/2", "20");
    assert_eq!(
        ["", "e4", "e4 e5", "e4 e5 Nf3 Nc6"].map(|moves| weights(&book, moves)),
        ["e2e4:4 d2d4:0", "", "g1f3:3", ""]
    );
    learn(&format!("1. e4 e5 2. Bc4 {} 1-0", "Nf6 Nf3 Ng8 Ng1 ".repeat(25)), "2");
    assert_eq!(["", "e4 e5"].map(|moves| weights(&book, moves)), ["e2e4:5 d2d4:0", "g1f3:3"]);
}

#[test]
fn learners_at_once_lose_nothing_and_a_killed_one_damages_nothing() {
    let folder = Folder::new();
    let (game, book) = (folder.write("g", "1. e4 1-0"), folder.path("b"));
    let start = || {
        Command::new(LIANGYI)
            .args(["book", "learn", &game, "--book", &book])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let learners: Vec<_> = (0..12).map(|_| start()).collect();
    assert!(learners.into_iter().all(|mut learner| learner.wait().unwrap().success()));
    assert_eq!(weights(&book, ""), "e2e4:36");
    let mut saved = 12;
    for delay in 0..20 {
        let mut learner = start();
        std::thread::sleep(std::time::Duration::from_micros(400 * delay));
        saved += u64::from(learner.kill().and_then(|()| learner.wait()).unwrap().success());
        assert!(json(&["book", "probe", &book, "--json"])[0]["wins"].as_u64() >= Some(saved));
    }
}

#[test]
fn a_match_teaches_its_decided_games() {
    let folder = Folder::new();
    let (fen, book) = ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", folder.path("b"));
    json(&[
        "match",
        "self",
        "self",
        "--games",
        "2",
        "--depth",
        "2",
        "--openings",
        &folder.write("o", fen),
        "--learn",
        &book,
        "--json",
    ]);
    assert_eq!(json(&["book", "probe", &book, "--fen", fen, "--json"])[0]["wins"], 2);
}

#[test]
fn the_least_number_of_games_spares_the_books_among_the_files() {
    let folder = Folder::new();
    let own = folder.write("own.txt", format!("{START}\ng2g4{{0}} e2e4{{50 1/0/0}}"));
    let book = build(&folder, "b", "1. g4 1-0\n1. d4 1-0", &[&own, "--min-games", "2"]);
    assert_eq!(weights(&book, ""), "e2e4:50 g2g4:0");
}

#[test]
fn learning_counts_every_result_of_a_known_move() {
    let folder = Folder::new();
    let (games, book) =
        ("1. e4 1-0\n1. e4 0-1\n1. e4 0-1\n1. e4 1/2-1/2\n1. d4 1/2-1/2", folder.path("b"));
    output(&["book", "learn", &folder.write("g", games), "--book", &book]);
    assert_eq!(
        json(&["book", "probe", &book, "--json"]),
        json!([{ "move": "e2e4", "weight": 3, "wins": 1, "draws": 1, "losses": 2 }])
    );
}

#[test]
fn the_text_form_keeps_unfinished_games_and_knows_its_version() {
    let folder = Folder::new();
    let book = build(&folder, "b", GAMES, &[]);
    let full = output(&["book", "export", &book, "--to", "full-text"]);
    assert!(full.contains("d2d4{2 0/0/0/1}"));
    assert_eq!(fs::read(build(&folder, "c", &full, &[])).unwrap(), fs::read(&book).unwrap());
    let later = folder.write("later", full.replace("version 1", "version 2"));
    assert!(run(&["book", "probe", &later]).2.contains("version 2"));
    let record = folder.write("game.pgn", format!("{START}\n1. e4 e5 1-0"));
    output(&["book", "build", &record, "-o", &book]);
    assert_eq!(weights(&book, ""), "e2e4:3");
}

#[test]
fn a_book_whose_header_names_the_other_game_is_damaged() {
    let folder = Folder::new();
    for (moves, other) in [("1. C2.5 *", b"chess     "), ("1. e4 *", b"xiangqi   ")] {
        let mut bytes = fs::read(build(&folder, "b", moves, &[])).unwrap();
        bytes[6..16].copy_from_slice(other);
        let errors = run(&["book", "export", &folder.write("b", bytes), "--to", "polyglot"]).2;
        assert!(errors.contains("damaged"), "{errors}");
    }
}

/// The keys are python-chess's, with the en passant square and without.
#[test]
fn a_polyglot_key_counts_en_passant_even_if_the_capturer_is_pinned() {
    let (folder, line) = (Folder::new(), "e4 e5 d4 exd4 e5 Qe7 a3 d5");
    let fen = "rnb1kbnr/ppp1qppp/8/3pP3/3p4/P7/1PP2PPP/RNBQKBNR w KQkq d6 0 5";
    let records = [0xE27F_6C8D_ABFC_C89F_u64, 0xFEE6_B25E_9744_583E]
        .map(|key| [&key.to_be_bytes()[..], &[0x01, 0x95, 0, 2, 0, 0, 0, 0]].concat());
    let theirs = folder.write("theirs.bin", &records[1]);
    let count = |fen: &str| {
        json(&["book", "probe", &theirs, "--fen", fen, "--json"]).as_array().unwrap().len()
    };
    assert_eq!(weights(&theirs, line), "g1f3:2");
    assert_eq!([count(fen), count(&fen.replace("d6", "-"))], [1, 0]);

    let ours = fs::read(build(&folder, "ours.bin", &format!("{line} Nf3"), &[])).unwrap();
    assert!(records.iter().all(|record| ours.chunks(16).any(|own| own == record)));
}
