//! The `annotate` command: its marks, and the notes that were already there.

use liangyi_records::GameRecord;
use serde_json::{Value, json};

use super::reading::read;
use crate::support::{Folder, json, output};

#[test]
fn annotation_marks_a_blunder_and_a_missed_mate_and_keeps_what_was_there() {
    let folder = Folder::new();
    let file = folder.write("g.pgn", "[White \"<script>x\"]\n1. e4 e5 2. Qh5 {</span>} Nc6 3. Bc4 Nf6 {hm} 4. Qf3 *\n\n1. 炮二平五 车９进１ 2. 车一进一 车９平２ 3. 车一平二 车２平８ 4. 马八进七 车８平４ 5. 车二平六 车４进７ *");
    let pgn = output(&["annotate", &file, "--depth", "6", "--html", &folder.path("g.html")]);
    let games: Vec<GameRecord> = read(&pgn).into_iter().map(Result::unwrap).collect();
    let [blunder, miss] = [&games[0].moves[5], &games[0].moves[6]];
    assert!(
        blunder.glyphs == [4]
            && blunder.comment.starts_with("hm Blunder")
            && blunder.variations.len() == 1,
        "{pgn}"
    );
    assert!(miss.comment.starts_with("Missed win") && pgn.contains("(4. Qxf7#)"), "{pgn}");
    assert!(
        games[0].moves[0].comment.starts_with("[%eval")
            && games[1].moves[8].comment.starts_with("Blunder")
            && games[1].moves[8].comment.contains("车二"),
        "{pgn}"
    );
    assert_eq!(output(&["annotate", &folder.write("again.pgn", &pgn), "--depth", "6"]), pgn);
    let page = std::fs::read_to_string(folder.path("g.html")).unwrap();
    assert!(
        page.contains("&lt;script&gt;x")
            && page.contains("&lt;/span&gt;")
            && page.matches("<script").count() == 1
    );
}

#[test]
fn a_users_comment_never_stands_in_for_a_mark() {
    let file = Folder::new();
    let game = file.write(
        "g.pgn",
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {I thought Black was better.} 4. Qxf7# 1-0",
    );
    assert!(output(&["annotate", &game, "--depth", "4"]).contains("Nf6 $4"));
}

/// The `review` of a game, and its PGN.
fn review(game: &str) -> (Value, String) {
    let folder = Folder::new();
    let arguments = ["annotate", &folder.write("g.pgn", game), "--depth", "7"];
    (json(&[&arguments[..], &["--json"]].concat())[0]["review"].take(), output(&arguments))
}

#[test]
fn the_main_lines_of_opening_theory_have_no_mistakes() {
    let (_, pgn) = review(
        "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. e3 O-O 5. Bd3 d5 6. Nf3 c5 7. O-O Nc6 8. a3 Bxc3 9. bxc3 dxc4 10. Bxc4 Qc7 11. Bd3 e5 12. Qc2 Re8 *\n\n\
         1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 g6 6. Be3 Bg7 7. f3 O-O 8. Qd2 Nc6 9. Bc4 Bd7 10. O-O-O Rc8 11. Bb3 Ne5 12. h4 h5 *",
    );
    assert_eq!(pgn.matches("Liangyi's review").count(), 2, "{pgn}");
    assert!(!pgn.contains("Mistake") && !pgn.contains("Blunder"), "{pgn}");
}

#[test]
fn allowing_a_short_mate_is_a_blunder_however_bad_the_game() {
    for game in [
        "[FEN \"6k1/1n3ppp/8/8/8/8/5PPP/R5K1 b\"] 1... Nc5 *",
        "[FEN \"2bakab2/9/9/9/9/7C1/9/4C4/9/N2K5 b\"] 1... c9a7 *",
    ] {
        let (review, pgn) = review(game);
        assert!(review["start"]["points"].as_f64() > Some(0.8), "{review}");
        assert_eq!(review["moves"][0]["mark"], "blunder", "{pgn}");
    }
}

#[test]
fn the_losing_move_is_named_with_its_punishment_and_each_side_is_summed_up() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Ng5 Qxg5 5. d3 Qg6";
    let (found, pgn) = review(&format!("{moves} 0-1"));
    assert_eq!(
        (&found["losing_ply"], &found["moves"][6]["punishment"][0]),
        (&json!(7), &json!("d8g5"))
    );
    for said in ["White lost the game with Ng5, at move 4.", "It allows Qxg5", "White: accuracy"] {
        assert!(pgn.contains(said), "{said}: {pgn}");
    }
    let [white, black] = [0, 1].map(|side| &found["players"][side]);
    assert!(white["marks"]["blunder"] == 1 && black["marks"]["blunder"] == 0, "{found}");
    assert!(white["accuracy"].as_f64() < black["accuracy"].as_f64(), "{found}");
    // Nobody lost a game that was drawn, and one lost on time was not lost by a move.
    for game in [format!("{moves} 1/2-1/2"), "1. e4 e5 2. Nf3 Nc6 1-0".into()] {
        assert!(review(&game).0["losing_ply"].is_null(), "{game}");
    }
}

#[test]
fn a_punishment_that_was_not_played_is_a_variation() {
    let (_, pgn) = review("1. f3 e5 2. g4 Nc6 *");
    assert!(pgn.contains("It allows Qh4#.") && pgn.contains("(2... Qh4#)"), "{pgn}");
    let (_, pgn) = review("1. f3 e5 2. g4 0-1");
    assert!(pgn.replace('\n', " ").contains("(2. g4 Qh4#"), "{pgn}");
}

#[test]
fn a_win_that_the_tables_prove_is_thrown_away() {
    for game in [
        "[FEN \"4k3/8/4K3/4P3/8/8/8/8 w\"] 1. Kd5 Ke7 2. e6 *",
        "[FEN \"3k5/4P4/9/9/9/9/9/9/9/4K4 w\"] 1. e8f8 d9d8 2. f8f9 *",
    ] {
        let (review, pgn) = review(game);
        assert_eq!(review["players"][0]["marks"]["thrown-win"], 1, "{pgn}");
        assert!(pgn.contains("Theoretical win thrown away"), "{pgn}");
    }
}

#[test]
fn the_only_good_move_is_noted_but_a_plain_recapture_is_not() {
    // Only taking the opposition wins.
    let (found, pgn) = review("[FEN \"8/8/4k3/8/8/3KP3/8/8 w\"] 1. Ke4 *");
    assert!(found["moves"][0]["only_move"] == true && pgn.contains("Ke4 $1"), "{pgn}");
    let (found, _) = review("1. e4 d5 2. exd5 Qxd5 3. Qf3 Qxf3 4. Nxf3 *");
    assert_eq!(found["players"][0]["only_moves"], 0);
}

#[test]
fn every_score_is_written_whole_and_the_records_own_stays() {
    let words = |count: usize| "word ".repeat(count);
    let moves: String = (0..20)
        .map(|it| format!("{} {{{}}} ", ["Nf3", "Nf6", "Ng1", "Ng8"][it % 4], words(it)))
        .collect();
    let (_, pgn) = review(&format!("e4 {{[%eval 9.99]}} e5 {moves} d4 *"));
    let whole =
        |line: &str| line.split("[%eval ").skip(1).filter(|rest| rest.contains(']')).count();
    assert_eq!(pgn.lines().map(whole).sum::<usize>(), 23, "{pgn}");
    assert!(pgn.contains("{[%eval 9.99]}"), "{pgn}");
}
