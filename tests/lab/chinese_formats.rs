//! Writing XQF and DhtmlXQ.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use liangyi_core::Side;
use liangyi_records::{Encoding, GameKind, GameRecord, Outcome, Position, Step, with_game};

use super::reading::{moves, only, read};
use super::writing::random_line;
use crate::library::conformance::XIANGQI;
use crate::support::{Folder, XIANGQI_BOARD, output, run};

fn both_files(record: &GameRecord) -> [Vec<u8>; 2] {
    [record.to_xqf(Encoding::GBK).unwrap().contents, record.to_dhtmlxq().unwrap().contents.into()]
}

fn random_text(random: &mut Rng) -> String {
    const PARTS: &str =
        "胜 許 妙著 é Ж 😀 \n | || & &amp; <b> ' \" \\ [ ] [/DhtmlXQ] [DhtmlXQ_red] {1.e4}";
    let parts: Vec<&str> = PARTS.split(' ').chain([" ", "\n[Event \"x\"]\n"]).collect();
    let count = random.usize(..12).saturating_sub(7);
    (0..count).map(|_| *random.choice(&parts).unwrap()).collect::<String>().trim().into()
}

/// Ends each line before its null move, and gives each move one comment and nothing else.
fn with_plain_notes(steps: &mut Vec<Step>, text: &mut impl FnMut() -> String) {
    steps.truncate(steps.iter().take_while(|step| step.mv.is_some()).count());
    for step in steps {
        (step.preface, step.glyphs, step.comment) = (String::new(), Vec::new(), text());
        step.variations.iter_mut().for_each(|line| with_plain_notes(line, text));
    }
}

#[test]
fn writing_and_then_reading_keeps_moves_comments_and_variations() {
    let (mut random, mut variations) = (Rng::with_seed(19), 0);
    for fen in XIANGQI {
        let fields: Vec<&str> = fen.split(' ').take(2).collect();
        let start = Position::from_fen(&fields.join(" "), GameKind::Xiangqi).unwrap();
        for plies in [0, 1, 2, 3, 15, 40, 150].repeat(4) {
            let mut record = GameRecord::new(start.clone());
            record.moves = with_game!(&start, |game| random_line(game, plies, 0, &mut random));
            with_plain_notes(&mut record.moves, &mut || random_text(&mut random));
            record.comment = random_text(&mut random);
            let [red, black] = Side::BOTH.map(Outcome::Win);
            record.outcome = random.choice([red, black, Outcome::Draw, Outcome::Unknown]).unwrap();
            variations += record.moves.iter().map(|step| step.variations.len()).sum::<usize>();
            for file in both_files(&record) {
                let back = only(file);
                assert_eq!((back.start.fen(), back.outcome), (start.fen(), record.outcome));
                assert_eq!((&back.comment, &back.moves), (&record.comment, &record.moves));
            }
        }
    }
    assert!(variations > 100, "{variations}");
}

#[test]
fn the_files_are_laid_out_as_other_programs_lay_them_out() {
    let record = only("[Red \"甲\"]\n1. h2e2 {好\n棋} (1. c3c4 g6g5 (1... b7c7)) h9g7 0-1");
    let [xqf, dhtmlxq] = both_files(&record);
    assert_eq!(
        (&xqf[..3], xqf[51], xqf[64], &xqf[304..307]),
        (&b"XQ\x0a"[..], 2, 0, &b"\x02\xbc\xd7"[..])
    );
    assert_eq!(xqf[16..32], [80, 70, 60, 50, 40, 30, 20, 10, 0, 72, 12, 83, 63, 43, 23, 3]);
    assert_eq!(xqf[1032..1046], *b"\x60\x4a\xff\0\x06\0\0\0\xba\xc3\r\n\xc6\xe5");
    let dhtmlxq = String::from_utf8(dhtmlxq).unwrap();
    for (name, value) in [
        ("binit", "8979695949392919097717866646260600102030405060708012720323436383"),
        ("movelist", "77477062"),
        ("comment1", "好||棋"),
        ("move_0_1_1", "2625"),
        ("move_1_2_2", "1222"),
        ("result", "黑胜"),
    ] {
        assert!(dhtmlxq.contains(&format!("[DhtmlXQ_{name}]{value}")), "{dhtmlxq}");
    }
}

#[test]
fn glyphs_and_prefaces_join_the_comment_and_markup_stays_text() {
    let record = only("1. h2e2 $6 $200 {<script> [img] [%eval 0.1]} ({or} 1. c3c4 {this}) *");
    for file in both_files(&record) {
        let first = &only(file).moves[0];
        assert_eq!(first.comment, "?! $200 <script> [img] [%eval 0.1]");
        assert_eq!(first.variations[0][0].comment, "or this");
    }
    let text = record.to_dhtmlxq().unwrap().contents;
    assert!(!text.contains('<') && !text.contains("[img") && text.contains("[%eval"), "{text}");
}

#[test]
fn a_few_characters_in_any_encoding_read_back_from_xqf() {
    for (encoding, comment) in [("gbk", "胜"), ("gbk", "é"), ("big5", "好"), ("utf-8", "好")] {
        let file = only(format!("1. h2e2 {{{comment}}} *")).to_xqf(encoding.parse().unwrap());
        assert_eq!(only(file.unwrap().contents).moves[0].comment, comment);
    }
}

#[test]
fn the_format_follows_the_flag_or_the_name_and_replaces_only_its_own_kind() {
    let folder = Folder::new();
    let game = folder.write("game.pgn", "[Date \"????.??.??\"]\n[Round \"?\"]\n1. h2e2 h9g7 *");
    for (name, flags, start) in [
        ("a.XQF", &[][..], "XQ"),
        ("a.ubb", &[], "[DhtmlXQ]"),
        ("a.dhtmlxq", &[], "[DhtmlXQ]"),
        ("b", &["--to", "xqf"], "XQ"),
        ("b.xqf", &["--to", "DhtmlXQ"], "[DhtmlXQ]"),
    ] {
        let path = folder.path(name);
        for _ in 0..2 {
            output(&[&["convert", &game, "-o", &path], flags].concat());
        }
        let bytes = fs::read(&path).unwrap();
        assert!(bytes.starts_with(start.as_bytes()) && moves(&only(&bytes)) == "h2e2 h9g7");
        for other in ["pgn", if start == "XQ" { "dhtmlxq" } else { "xqf" }] {
            assert!(
                run(&["convert", &game, "--to", other, "-o", &path]).2.contains("something else")
            );
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused_by_name() {
    let folder = Folder::new();
    for (text, name, flags, cause) in [
        ("1. e4 *", "a.xqf", &[][..], "XQF holds only xiangqi, not chess"),
        ("1. e4 *", "a.ubb", &[], "DhtmlXQ holds only xiangqi"),
        ("1. h2e2 h9g7 (1... -- 2. e2e6) *", "a.xqf", &[], "null move"),
        ("1. h2e2 h9g7 2. -- *", "a.ubb", &[], "null move"),
        ("1. h2e2 *\n\n1. h2d2 *", "a.xqf", &[], "holds one game"),
        ("1. h2e2 {简} *", "a.xqf", &["--output-encoding", "big5"], "has no '简'"),
        ("[Red \"简\"]\n1. h2e2 *", "a.xqf", &["--output-encoding", "big5"], "has no '简'"),
        ("1. h2e2 *", "a.xqf", &["--notation", "wxf"], "--notation"),
        ("1. h2e2 *", "a.cbr", &[], "not written"),
    ] {
        let (game, path) = (folder.write("game.pgn", text), folder.path(name));
        let (status, _, errors) = run(&[&["convert", &game, "-o", &path], flags].concat());
        assert!(status == 1 && errors.contains(cause) && !Path::new(&path).exists(), "{errors}");
    }
}

#[test]
fn many_games_go_to_a_folder_and_each_loss_is_told_once() {
    let folder = Folder::new();
    let text = format!(
        "[Red \"黑龙江省象棋队赵国荣\"]\n[ECCO \"C00\"]\n[FEN \"{XIANGQI_BOARD} b - - 3 7\"]\n7... h9g7 *\n\n"
    );
    let (games, many) = (folder.write("games.pgn", text.repeat(2)), folder.path("many/"));
    for _ in 0..2 {
        let (status, _, errors) = run(&["convert", &games, "--to", "xqf", "-o", &many]);
        assert_eq!((status, errors.matches("(2 games)").count()), (0, 3), "{errors}");
        assert!(
            ["tag ECCO", "cut to '黑龙江省象棋队'", "counters"]
                .iter()
                .all(|loss| errors.contains(loss))
        );
    }
    let last = only(fs::read(folder.path("many/0004.xqf")).unwrap());
    assert_eq!((last.tag("Red"), moves(&last).as_str()), (Some("黑龙江省象棋队"), "h9g7"));

    let (status, out, errors) = run(&["convert", &games, "--to", "dhtmlxq"]);
    assert!(status == 0 && errors.lines().count() == 1 && errors.contains("tag ECCO"), "{errors}");
    let starts: Vec<Position> = read(out).into_iter().map(|game| game.unwrap().start).collect();
    assert_eq!(starts, [only(&text).start, only(&text).start]);
}
