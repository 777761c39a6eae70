//! The `convert` command: its inputs, its options and its errors.

use serde_json::{Value, json};

use crate::support::{Folder, output, run};

#[test]
fn convert_takes_folders_keeps_notes_and_fails_for_a_bad_game() {
    let folder = Folder::new();
    let good = folder.write("a.PGN", "[White \"=A\"]\n1. e4 $1 {x} (1. d4) e5 1-0");
    folder.write("notes.txt", "nothing to see");
    let mut line: Value =
        serde_json::from_str(&output(&["convert", &folder.path(""), "--to", "jsonl"])).unwrap();
    assert_eq!(
        line["notes"],
        json!([{ "ply": 1, "nags": [1], "comment": "x", "variations": [{ "moves": ["d2d4"] }] }])
    );
    assert_eq!(
        ["game", "tags", "moves", "result"].map(|key| line[key].take()),
        [json!("chess"), json!({ "White": "=A" }), json!(["e2e4", "e7e5"]), json!("1-0")]
    );
    assert!(
        output(&["convert", &good, "--to", "epd"])
            .contains("b KQkq - fmvn 1; hmvc 0; sm e5; id \"game 1 ply 1\"; c0 \"x\"; c1 \"$1\";")
    );

    let mixed = folder.write("b.pgn", "1. e5 *\n\n1. d4 *");
    let (status, out, errors) = run(&["convert", &mixed, &good]);
    assert!(
        status == 1
            && out.matches("[Event").count() == 2
            && errors.contains("b.pgn: game 1, line 1, move 1"),
        "{errors}"
    );
    let bad = folder.write("bad", "1. e5 *");
    assert!(
        output(&["convert", "--check", &good]).is_empty()
            && run(&["convert", "--check", &bad]).0 == 1
    );
    for command in [["convert", &bad, "--output", &good], ["annotate", &good, "--html", &good]] {
        assert_eq!(run(&command).0, 1);
    }
    assert_eq!(run(&["book", "build", &good, "--output", &good]).0, 1);
    assert!(std::fs::read_to_string(&good).unwrap().starts_with("[White"));
    assert!(run(&["convert", &folder.path("notes.txt")]).2.contains("no game"));
    assert!(run(&["convert", &good, "--notation", "wxf"]).2.contains("not a notation for chess"));
}

#[test]
fn what_is_said_of_a_file_is_obeyed_and_checked() {
    let folder = Folder::new();
    let ranks = folder.write("ranks.pgn", "[Game \"Chinese Chess\"]\n1. h3-e3 h10-g8 *");
    assert!(
        output(&["convert", &ranks, "--input-notation", "coordinates-1-10", "--to", "jsonl"])
            .contains("h9g7")
    );
    let latin = folder.write("latin.pgn", b"1. e4 {caf\xe9} *");
    assert!(
        run(&["convert", &latin, "--encoding", "utf-8", "-o", &folder.path("out")])
            .2
            .contains("named encoding")
    );
}

#[test]
fn a_file_of_the_wrong_kind_is_called_what_it_is() {
    let folder = Folder::new();
    for (bytes, cause) in
        [(&b"\x1f\x8b\x08[x"[..], "compressed"), (b"\xff\xfe\0\0[\0\0\0", "UTF-32")]
    {
        for command in ["convert", "suite"] {
            assert!(run(&[command, &folder.write("file", bytes)]).2.contains(cause));
        }
    }
    let games = folder.write("games", "[White \"简\"]\n1. e4 *\n".repeat(50));
    let errors = run(&["suite", &games]).2;
    assert!(errors.contains("holds games") && errors.lines().count() == 1, "{errors}");
    assert!(run(&["convert", &games, "--output-encoding", "big5"]).2.contains("has no '简'"));
    assert!(
        output(&["book", "learn", &games, "-o", &folder.path("b")]).contains("50 with no result")
    );
    assert!(
        run(&["book", "build", &games, "-o", &folder.path("BOOK.DAT")]).2.contains("not written")
    );
}

#[test]
fn a_file_that_a_folder_has_in_another_format_is_named() {
    let folder = Folder::new();
    for name in ["a.pgn", "lesson.cbf", ".hidden"] {
        folder.write(name, "1. e4 *");
    }
    let (status, out, errors) = run(&["convert", &folder.path("")]);
    assert_eq!((status, out.matches("[Event").count(), errors.lines().count()), (0, 1, 1));
    assert!(errors.contains("skipped") && errors.contains("lesson.cbf"), "{errors}");
}
