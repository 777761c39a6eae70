//! SAN, EPD and PGN.

use liangyi_chess::Chess;
use liangyi_core::conformance::wander;
use liangyi_core::{Coordinates, Notation, Side};
use liangyi_records::epd::{self, EpdError, Record};
use liangyi_records::notation::{self, NotationError, Style};
use liangyi_records::{GameKind, GameRecord, Outcome, Position, Step, files};
use liangyi_xiangqi::Xiangqi;

use crate::library::conformance::{CHESS, XIANGQI};

const BUSY: &str = "r3k3/1P6/8/3pP3/1Q5Q/2N3N1/8/1Q2K2R w Kq d6 0 1";

#[test]
fn san_says_as_much_as_is_needed_and_no_more() {
    let position = Chess::from_fen(BUSY).unwrap();
    for (coordinates, expected) in [
        ("e5e6", "e6"),
        ("e5d6", "exd6"),
        ("b7a8q", "bxa8=Q+"),
        ("b7b8n", "b8=N"),
        ("e1g1", "O-O"),
        ("c3e4", "Nce4"),
        ("c3d5", "Nxd5"),
        ("b1b2", "Q1b2"),
        ("b4e4", "Qb4e4"),
        ("h4e7", "Qhe7#"),
    ] {
        assert_eq!(
            notation::write(
                &position,
                position.parse_move(coordinates, Coordinates::default()).unwrap(),
                Style::San
            ),
            expected
        );
    }
}

#[test]
fn san_reads_back_in_both_games() {
    fn check<G: Notation>(fens: &[&str]) {
        for fen in fens {
            wander(&G::from_fen(fen).unwrap(), 2, 5, |position| {
                for mv in position.legal_moves() {
                    let texts = [
                        notation::write(position, mv, Style::San),
                        position.write_move(mv, Coordinates::default()),
                    ];
                    assert!(
                        texts.iter().all(|text| notation::parse(position, text) == Ok(mv)),
                        "{texts:?} in {}",
                        position.fen()
                    );
                }
            });
        }
    }
    check::<Chess>(CHESS);
    check::<Xiangqi>(XIANGQI);
}

#[test]
fn san_is_read_as_people_bend_it_but_never_guessed() {
    let position = Chess::from_fen(BUSY).unwrap();
    let read = |text: &str| {
        notation::parse(&position, text).map(|mv| position.write_move(mv, Coordinates::default()))
    };
    for (text, expected) in [
        ("0-0", "e1g1"),
        ("o-o+", "e1g1"),
        ("ba8Q", "b7a8q"),
        ("exd6e.p.", "e5d6"),
        ("nd5!?", "c3d5"),
        ("NXD5", "c3d5"),
        ("Nc3-e4", "c3e4"),
        ("E5-E6", "e5e6"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(expected), "{text}");
    }
    assert_eq!(read("Ne4"), Err(NotationError::Ambiguous("Ne4".into())));
    for text in ["b8", "d6", "O-O-O", "Kg1", "Zf3", "", "=", "炮二平五", "e", "4"] {
        assert!(
            matches!(read(text), Err(NotationError::Illegal(_) | NotationError::Malformed(_))),
            "{text}"
        );
    }
}

fn record(line: &str) -> Result<Record, EpdError> {
    epd::parse(line).next().unwrap().map_err(|bad| bad.error)
}

#[test]
fn epd_in_its_many_forms() {
    let board = "6k1/5ppp/8/8/8/8/8/R3K3";
    let clean = record(&format!("{board} w - - bm Ra8#; am Ra2 Kd1; dm 1; id \"a; b\";")).unwrap();
    assert_eq!(
        (clean.best_moves.len(), clean.avoid_moves.len(), clean.mate_in, clean.id.as_deref()),
        (1, 2, Some(1), Some("a; b"))
    );
    for rest in [
        "w bm a1a8;am a1a2,e1d1;dm 1;id \"a; b\"",
        "w - - 0 1 BM Ra8; AM Ra2; AM Kd1; DM 1; c0 \"bm Ra3;\"; ID “a; b”;;",
        "w\t-\t-\t;\tid \"a; b\"; acd 9; bm \"Ra8\"; am Ra2 Kd1; dm +1",
    ] {
        assert_eq!(record(&format!("{board} {rest}")).as_ref(), Ok(&clean), "{rest}");
    }
    let counted = record(&format!("{board} w - - hmvc 7; fmvn 30;")).unwrap();
    assert_eq!(
        counted.position,
        Position::from_fen(&format!("{board} w - - 7 30"), GameKind::Chess).unwrap()
    );
    for (rest, reason) in [
        ("w - - bm Ra9;", "bm: 'Ra9'"),
        ("w - - bm;", "needs a move"),
        ("w - - dm 0;", "needs a number"),
        ("", "fields"),
        ("w - - am Ra2; id \"x; bm Ra8;", "quote is not closed"),
        ("w - - id \"x\" bm Ra8;", "semicolon is missing before 'bm'"),
        ("w KZ - 0 1", "castling"),
        ("w moves Ra2 Ra3", "moves: 'Ra3'"),
    ] {
        assert!(
            record(&format!("{board} {rest}")).unwrap_err().to_string().contains(reason),
            "{rest}"
        );
    }
}

#[test]
fn nothing_after_the_board_is_silently_dropped() {
    let position =
        |rest: &str| record(&format!("6k1/5ppp/8/8/8/8/8/R3K3 {rest}")).unwrap().position;
    assert_eq!(position("w hmvc 7; fmvn 30;"), position("w - e9 7 30"));
    let Position::Chess(played) = position("w - - 0 1 moves a1a2 Kf8") else { panic!() };
    assert_eq!(played.fen(), "5k2/5ppp/8/8/8/8/R7/4K3 w - - 2 2");
    assert_eq!(record(&format!("1. {}", Chess::START_FEN)), Err(EpdError::NoPosition));
}

#[test]
fn western_accents_are_not_taken_for_chinese_and_appending_leaves_a_blank_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    std::fs::write(&path, b"R\xE9ti 1-0").unwrap();
    files::append(&path, "[Event]\n").and_then(|()| files::append(&path, "more")).unwrap();
    assert_eq!(files::read_text(&path).unwrap(), "Réti 1-0\n\n[Event]\n\nmore");
}

#[test]
fn any_text_survives_epd() {
    let id = r#"a "quoted"; \ 棋"#;
    assert_eq!(
        record(&epd::Writer::new(&Xiangqi::start()).text("id", id).finish()).unwrap().id.as_deref(),
        Some(id)
    );
}

#[test]
fn pgn_of_both_games() {
    fn pgn<G: Notation>(fen: &str, moves: &[(&str, &str)]) -> String {
        let mut record = GameRecord::new(Position::from_fen(fen, GameKind::Chess).unwrap());
        let mut position = G::from_fen(fen).unwrap();
        for (text, comment) in moves {
            let mut step = Step::new(notation::parse(&position, text).unwrap());
            step.comment = comment.to_string();
            step.play(&mut position);
            record.moves.push(step);
        }
        let tags =
            [("Termination", "time"), ("Round", "3"), ("White", "A \"q\" \\]\n[X"), ("Black", "B")];
        record.tags = tags.map(|(name, value)| (name.into(), value.into())).into();
        record.outcome = Outcome::Win(Side::Second);
        record.to_pgn(record.style)
    }
    let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"3\"]\n[White \"A \\\"q\\\" \\\\] [X\"]\n[Black \"B\"]\n[Result \"0-1\"]\n";
    assert_eq!(
        pgn::<Chess>(Chess::START_FEN, &[("e4", "a} b"), ("e5", ""), ("Nf3", ""), ("Nc6", "")]),
        format!("{roster}[Termination \"time\"]\n\n1. e4 {{a) b}} 1... e5 2. Nf3 Nc6 0-1\n\n")
    );
    let fen = Xiangqi::START_FEN.replace("w - - 0 1", "b - - 0 7");
    assert_eq!(
        pgn::<Xiangqi>(&fen, &[("h9g7", ""), ("h2e2", "")]),
        format!(
            "[Game \"Chinese Chess\"]\n{}[SetUp \"1\"]\n[FEN \"{fen}\"]\n[Format \"ICCS\"]\n[Termination \"time\"]\n\n7... H9-G7 8. H2-E2 0-1\n\n",
            roster.replace("White", "Red")
        )
    );
    assert!(pgn::<Chess>(CHESS[4], &[]).contains("[Variant \"Chess960\"]"));
}

#[test]
fn a_file_is_replaced_whole_and_leaves_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    files::write_atomically(&path, "old and longer")
        .and_then(|()| files::write_atomically(&path, "new"))
        .unwrap();
    files::check_output(&path, None, &["other"]).unwrap();
    assert_eq!(
        (files::read_text(&path).unwrap().as_str(), folder.path().read_dir().unwrap().count()),
        ("new", 1)
    );
    assert!(
        files::write_atomically(folder.path(), "").is_err()
            && files::check_output(&path.join("below"), None, &["other"]).is_err()
    );
}

#[test]
fn an_answer_is_about_the_position_after_the_one_list_of_moves() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    assert!(record(&format!("{start} bm e4; moves e4 e5;")).is_err());
    assert!(record(&format!("{start} bm Nc6; moves e4;")).is_ok());
    assert_eq!(record(&format!("{start} moves e4; moves e5;")), Err(EpdError::MovesTwice));
}
