//! `liangyi play`, and the levels.

use std::collections::HashSet;

use crate::support::{Engine, Folder, field, json, typed};

fn play(arguments: &str, lines: &str) -> String {
    typed(&[&["play"], &arguments.split(' ').collect::<Vec<&str>>()[..]].concat(), lines)
}

#[test]
fn two_people_play_to_mate_in_any_notation() {
    let out = play("--game chess --computer neither", "F2F3\ne5\ng2-g4\nqh4\nd4\n");
    assert!(
        out.is_ascii()
            && out.contains("Black wins by checkmate: 0-1")
            && out.contains("The game is over"),
        "{out}"
    );
    assert!(out.contains(" 4  .  .  .  .  .  .  P [q]"), "{out}");
    let out = play("--computer neither", "炮二平五\nc8.5\nC5+4\nE7I7\nb2b4\n車9進1\nCbe4\n");
    assert!(out.contains("Red wins by checkmate: 1-0") && out.contains("~~~"), "{out}");
}

#[test]
fn a_wrong_move_is_told_why() {
    let out = play(
        "--computer neither --game chess",
        "e3e4\nNf6\nhello\nfen 4k3/P7/8/8/8/8/4r3/1N2KN2 w\nNd2\nKxe2\nKf7\nNd2\na8\nfen x\n",
    );
    for reason in [
        "no piece on e3",
        "no such piece",
        "neither a move nor a command",
        "in check",
        "more than one move",
        "promote",
        "bad FEN",
    ] {
        assert!(out.contains(reason), "{reason}: {out}");
    }
}

#[test]
fn undo_hint_flip_save_load_and_resign() {
    let folder = Folder::new();
    let file = folder.path("我的 game.pgn");
    let out = play(
        "--game chess --depth 2",
        &format!(
            "e4\nundo\nfen\nd4\nsave {file}\nnew\nhint\nflip\nload {file}\nresign\nundo\nundo\nundo\nquit\nhelp\n"
        ),
    );
    for news in [
        "RNBQKBNR w KQkq - 0 1",
        "Try ",
        "h  g  f  e",
        "Black wins by resignation",
        "no move to take back",
    ] {
        assert!(out.contains(news), "{news}: {out}");
    }
    assert!(!out.contains("list the legal moves"));
    let saved = json(&["convert", &file, "--to", "jsonl"]);
    assert_eq!(
        (saved["moves"][0].as_str(), saved["moves"].as_array().unwrap().len()),
        (Some("d2d4"), 2)
    );
}

#[test]
fn the_computer_plays_a_whole_game_and_the_book_learns_it() {
    for game in ["xiangqi", "chess"] {
        let folder = Folder::new();
        let book = folder.path("b");
        let out = play(
            &format!(
                "--game {game} --computer both --red-level 20 --black-level random --depth 6 --book {book} --learn"
            ),
            "",
        );
        assert!(out.contains("mate: 1-0") && out.contains("has learned"), "{out}");
        assert!(
            play(&format!("--game {game} --computer red --book {book}"), "")
                .contains("from the book")
        );
    }
}

#[test]
fn ordering_reaches_the_same_score_from_fewer_nodes() {
    for game in ["xiangqi", "chess"] {
        let [plain, ordered] = ["alphabeta", "ordered"].map(|level| {
            let out = play(&format!("--game {game} --computer red --level {level} --depth 4"), "");
            let line = out.lines().find(|line| line.contains(" plays ")).unwrap().replace(',', "");
            (
                field(&line, "score").to_string(),
                line.rsplit(' ').nth(1).unwrap().parse::<u64>().unwrap(),
            )
        });
        assert!(plain.0 == ordered.0 && ordered.1 < plain.1, "{plain:?} {ordered:?}");
    }
}

#[test]
fn a_weak_level_searches_less_and_varies_and_no_default_undoes_it() {
    for option in
        ["Skill Level 3", "UCI_LimitStrength true\nsetoption UCI_Elo 900", "randomness large"]
    {
        let mut engine = Engine::speaking("uci");
        engine.send(format!("setoption {option}"));
        for default in ["Skill Level 20", "UCI_LimitStrength false", "randomness none"]
            .iter()
            .filter(|other| other[..5] != option[..5])
        {
            engine.send(format!("setoption {default}"));
        }
        let thoughts: Vec<_> = (0..30).map(|_| engine.think("ucinewgame\ngo depth 6")).collect();
        assert!(
            thoughts.iter().map(|thought| thought.best_move()).collect::<HashSet<_>>().len() > 1
        );
        assert!(thoughts.iter().all(|thought| thought.line().starts_with(thought.best_move())));
        assert_eq!(thoughts[0].number("depth") == 6, option == "randomness large");
    }
}

#[test]
fn style_decides_what_a_draw_is_worth() {
    let mut engine = Engine::speaking("uci");
    engine.send("position fen 7k/8/8/8/8/8/8/KN6 w");
    let scores = ["solid", "normal", "risky"]
        .map(|style| engine.think(&format!("setoption style {style}\ngo depth 3")).number("cp"));
    assert!(scores[0] > 0 && scores[1] == 0 && scores[2] < 0, "{scores:?}");
}

#[test]
fn tables_that_are_missing_or_damaged_give_a_message() {
    let folder = Folder::new();
    let mut engine = Engine::speaking("uci");
    let mut refusal =
        |path: String| engine.replies(format!("setoption name SyzygyPath value {path}")).concat();
    assert!(refusal(folder.path("absent")).contains("cannot read"));
    assert!(refusal(folder.path("")).contains("no Syzygy tables"));
    folder.write("KQvK.rtbw", [0; 80]);
    assert!(refusal(folder.path("")).contains("KQvK.rtbw is damaged"));
    assert_eq!(engine.think("position fen 7k/8/6K1/8/8/8/8/Q7 b\ngo depth 3").best_move(), "h8g8");
}

#[test]
fn saving_loses_no_other_game_or_file_and_a_game_is_learned_once() {
    let folder = Folder::new();
    let (games, notes, book) =
        (folder.path("g.pgn"), folder.write("notes", "mine"), folder.path("b"));
    let lines = format!(
        "d4\nsave {games}\nd5\nsave {games}\nnew\nc4\nsave {games}\nsave {notes}\nresign\nundo\nresign\n"
    );
    let out = play(&format!("--game chess --computer neither --book {book} --learn"), &lines);
    assert!(
        out.contains("holds something else") && out.matches("has learned").count() == 1,
        "{out}"
    );
    let saved = std::fs::read_to_string(games).unwrap();
    assert!(
        saved.matches("[Event").count() == 2
            && saved.contains("1. d4 d5 *")
            && saved.contains("1. c4 *")
    );
    assert!(play("--black-level random", "go\n").contains("at random"));
}
