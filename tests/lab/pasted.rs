//! Games as people type and paste them: every word is played, kept as a comment, or reported.

use liangyi_records::read::{Known, Reader};

use super::reading::{moves, only, read};

const CHESS: &str = "e2e4 e7e5 g1f3 b8c6";
const XIANGQI: &str = "h2e2 h9g7 h0g2 i9h9";

#[test]
fn labels_numbers_and_punctuation_of_any_kind_leave_the_moves_alone() {
    for text in [
        "Line: e4 e5\nNf3 Nc6",
        "Moves:e4,e5,Nf3,Nc6.",
        "Move 1: e4 e5\nMove 2: Nf3 Nc6",
        "White: e4\nBlack: e5\nWhite: Nf3\nBlack: Nc6",
        "Game 1: 1. e4 e5 2. Nf3 Nc6",
        "1\ne4\ne5\n2\nNf3\nNc6",
        "| 1 | e4 | e5 |\n| 2 | Nf3 | Nc6 |",
        "**1. e4** e5 **2. Nf3** “Nc6”",
        "1-e4 - e5 2Nf3 - Nc6",
        "(1) e4 e5 (2) Nf3 Nc6",
        "1. e4; e5; 2. Nf3; Nc6",
        "1. e4 e5 ; 2. Nf3 is next\n2. Nf3 Nc6",
        "1. e4 (0:01) e5 [2. f4 exf4] 2. Nf3 +0.35/12 Nc6",
        "1. ♙e4 ♟\u{fe0f}e5 2. ♘ f3 N c6",
        "\u{202a}1. e4\u{200f} e5 2.\u{2060}Nf3 Nc6\u{202c}",
    ] {
        assert_eq!(moves(&only(text)), CHESS, "{text}");
    }
    for text in [
        "着法：炮二平五 马8进7\n马二进三 车9平8",
        "炮二平五【中炮】马8进7\n马二进三 车9平8",
        "炮二平五，马8进7；马二进三，车9平8。",
        "第一回合 炮二平五 马8进7\n第2回合 马二进三 车9平8",
        "1. 红方：炮二平五 黑方：马8进7\n2. 红方：马二进三 黑方：车9平8",
        "①炮二平五 马8进7 ②马二进三 车9平8",
        "1. 炮二平五 {注}\n1. 马8进7 2. 马二进三 2. …… 车9平8",
    ] {
        assert_eq!(moves(&only(text)), XIANGQI, "{text}");
    }
}

#[test]
fn prose_is_a_comment_and_numbers_show_whether_its_moves_are_played() {
    for (text, expected, comment) in [
        ("1. e4 best by test e5 2. Nf3 Nc6", CHESS, "best by test"),
        ("1. e4 e5 The open game. 2. Nf3 Nc6", CHESS, "The open game."),
        ("1. e4 e5\nIf 2. f4 then exf4.\n2. Nf3 Nc6", CHESS, "If 2. f4 then exf4."),
        ("1. e4\nAlso good is d4, they say.\ne5 2. Nf3 Nc6", CHESS, "Also good is d4, they say."),
        ("1. e4 e5\n47\n2. Nf3 Nc6", CHESS, "47"),
        ("1. e4 e5 2. Nf3 Nc6 1 - 0 on time", CHESS, "on time"),
        ("Paris, 1858\n1. e4 e5 2. Nf3 Nc6", CHESS, "Paris, 1858"),
        ("The d4 player\n\n1. e4 e5 2. Nf3 Nc6", CHESS, "The d4 player"),
        (
            "1.炮二平五 马8进7\n如改走兵七进一，另有变化。\n2.马二进三 车9平8",
            XIANGQI,
            "如改走兵七进一，另有变化。",
        ),
        ("中炮进三兵\n1.炮二平五 中炮 马8进7 2.马二进三 车9平8", XIANGQI, "中炮"),
    ] {
        let game = only(text);
        assert_eq!(moves(&game), expected, "{text}");
        let mut comments = game.moves.iter().map(|step| &step.comment).chain([&game.comment]);
        assert!(comments.any(|kept| kept == comment), "{game:?}");
    }
}

#[test]
fn a_game_that_may_not_be_the_one_meant_comes_with_a_warning() {
    for (text, warning) in [
        (
            "1. d4 d5\n5. c4 e6",
            "line 2, move 2: warning: the move number is '5.' where '2.' is due",
        ),
        ("1. d4 2. e5 a3", "'2.' where '1...' is due"),
        ("1. d4 d5 2... c4", "'2...' where '2.' is due"),
        ("1. a3 a6  3. c3 c6\n2. b3 b6  4. d3 d6", "'3.' where '2.' is due"),
        ("1. d4 d5 (2. e5) 2. c4", "of a variation: warning: the move number"),
        ("1. d4 d5 2. ed", "move number 2 is followed by words"),
        ("1. d4 d5\nWhite resigned in view of c4.", "'c4' stands in a sentence and is not played"),
        ("1. d4 and then he played d5", "'d5' stands in a sentence and is played"),
        ("I played d4 and he played d5\nNf3 Nc6", "'d4' stands in a sentence"),
        ("1. Knight f3 d5 2. d4", "'Knight' is taken for a comment"),
        ("1. d4 马f6 2. c4", "'马' is taken for a comment"),
    ] {
        let read: Vec<_> = Reader::new(text.as_bytes(), Known::default()).unwrap().collect();
        let [Err(error), Ok(_)] = &read[..] else { panic!("{text}: {read:?}") };
        assert!(error.is_warning && error.to_string().contains(warning), "{text}: {error}");
    }
}

#[test]
fn a_set_up_may_be_numbered_from_anywhere_but_not_jump() {
    let start = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n23. e4 Kd7";
    assert_eq!(moves(&only(format!("{start} 24. e5"))), "e2e4 e8d7 e4e5");
    assert!(read(format!("{start} 25. e5"))[0].as_ref().unwrap_err().contains("'24.' is due"));
}

#[test]
fn other_letters_are_read_for_a_whole_record() {
    for text in [
        "2. Sf3 Sc6 3. Lb5 a6 4. Lxc6 dxc6 5. Ke2 Dd7 6. Te1",
        "2. Pf3 Pc6 3. Lb5 a6 4. Lxc6 dxc6 5. Ke2 Dd7 6. Te1",
        "2. Cf3 Cc6 3. Fb5 a6 4. Fxc6 dxc6 5. Re2 Dd7 6. Te1",
        "2. Cf3 Cc6 3. Ab5 a6 4. A x c6 d x c6 5. Re2 Dd7 6. Te1",
        "2. nf3 nc6 3. bb5 a6 4. bxc6 dxc6 5. ke2 qd7 6. re1",
    ] {
        let expected = format!("{CHESS} f1b5 a7a6 b5c6 d7c6 e1e2 d8d7 h1e1");
        assert_eq!(moves(&only(format!("1. e4 e5 {text}"))), expected, "{text}");
    }
    assert_eq!(moves(&only("[FEN \"8/P7/8/8/8/8/7k/K7 w\"] 1. a8=T")), "a7a8r");
    for (text, expected) in [
        ("P2-5 M8.7 M2.3 X9-8 Tg5.1 S4.5 T3.1", "h2e2 h9g7 h0g2 i9h9 e0e1 d9e8 g0i2"),
        ("1. P2-5 P8-5 2. B7.1", "h2e2 h7e7 c3c4"),
        ("1. P2.2 B1.1 2. P8-2 B1.1 3. Pt-1 B1-2 4. P2/1", "h2h4 a6a5 b2h2 a5a4 h4i4 a4b4 h2h1"),
        ("[FEN \"3k5/9/9/4P4/9/9/9/9/9/5K3 w\"] 1. P5.6", "e6d6"),
    ] {
        assert_eq!(moves(&only(text)), expected, "{text}");
    }
}

#[test]
fn a_move_that_is_refused_is_given_with_the_reason() {
    for (text, reason) in [
        ("1. e4 e5 2. Кf3", "'Кf3' is not a move in any notation: English letters are needed"),
        ("1. e4 e5 2. Hf3 Hc6 3. Fb5", "English letters are needed"),
        ("1. Sf3 Sf6 2. Se4", "'Se4' is not a legal move: white has no such piece"),
        ("1. e4 f5 2. Qh5+ Nf6", "black is in check"),
        ("1. e2e4 e6e5", "black has no piece on e6"),
        ("1. e2e4 g8g6", "the knight cannot move so"),
        ("1. O-O", "cannot castle"),
        ("[FEN \"8/P7/8/8/8/8/7k/K7 w\"] 1. a8+", "promote"),
        ("1. e4 d5 2. ed Qxd5", "'ed' is taken for a comment"),
        ("1. 炮二平五 马8进7 2. 马二地三 车9平8", "'马二地三' is not a move"),
        ("1. P2-5 M8.8", "'M8.8' is not a legal move"),
        ("1. d4 e6 2. nc3 bb4 3. bd2 bxc3 4. bxc3", "'bxc3' could be more than one move"),
    ] {
        let read = read(text);
        assert!(matches!(&read[..], [Err(error)] if error.contains(reason)), "{text}: {read:?}");
    }
}

#[test]
fn what_programs_and_textbooks_write_is_read() {
    let castles = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. 0 - 0 0-0";
    assert_eq!(only(format!("[Result \"0-0\"]\n{castles}")).moves.len(), 7);
    assert_eq!(only(format!("[Result \"0-0\"]\n{castles} 0-0")).moves.len(), 8);
    for (text, expected) in [
        ("1. d4 <> 2. c4", "d2d4 0000 c2c4"),
        ("[Variant \"Knight odds\"]\n1. d4", "d2d4"),
        ("[Variant \"xiangqi\"][FEN \"3k5/9/9/5P3/4P4/9/9/9/9/5K3 w\"] 1. e6", "e5e6"),
    ] {
        assert_eq!(moves(&only(text)), expected, "{text}");
    }
    let typed = only("[Site Old Town]\n[WhiteElo '2000']\n1. d4 [Black resigns]");
    assert_eq!([typed.tag("Site"), typed.tag("WhiteElo")], [Some("Old Town"), Some("2000")]);
    assert_eq!(only("Black: Duke\n1. e4").tag("Black"), Some("Duke"));
}

#[test]
fn a_diagram_of_a_finished_mate_may_name_the_wrong_side() {
    for board in ["R5k1/5ppp/8/8/8/8/8/4K3", "R3k4/R8/9/9/9/9/9/9/9/3K5"] {
        assert!(only(format!("[FEN \"{board} w\"] 1-0")).start.fen().contains(" b "));
    }
    assert!(read("[FEN \"R5k1/5pp1/8/8/8/8/8/4K3 w\"] 1-0")[0].is_err());
}

#[test]
fn no_character_holds_up_the_reader() {
    for c in ('!'..='ÿ').chain('‐'..='⁞').chain('、'..='〟').chain('！'..='～') {
        let games = read(format!("{c}{c} {c}\n1. e4 {c} 1{c}1 a{c}\n\n[Event \"x\"]\n1. d4 *"));
        assert_eq!(games.last().unwrap().as_ref().map(moves), Ok("d2d4".into()), "{c}");
    }
}
