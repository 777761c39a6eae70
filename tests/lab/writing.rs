//! Game records as they are written: in every notation, and so that they read back the same.

use fastrand::Rng;
use liangyi_core::{Coordinates, Game, Notation, Side};
use liangyi_records::notation::{self, NotationError, Style};
use liangyi_records::read::{Known, Reader};
use liangyi_records::{Encoding, GameKind, GameRecord, Outcome, Position, Step, with_game};
use liangyi_xiangqi::Xiangqi;

use super::reading::only;
use crate::library::conformance::{CHESS, XIANGQI};
use crate::support::{Folder, output};

const TWO_FILES: &str = "3k5/2P3P2/2P3P2/4P4/9/4p4/4p4/4p4/9/5K3 w";
const FIVE_PAWNS: &str = "3k5/2P6/2P6/2P6/2P6/9/9/4p4/9/5K3 w";

pub(super) fn random_line<G: Game>(
    position: &G,
    plies: usize,
    depth: u32,
    random: &mut Rng,
) -> Vec<Step> {
    let (mut position, mut steps) = (position.clone(), Vec::<Step>::new());
    let remark = |random: &mut Rng| {
        *random.choice(&["", "", "", "", "1. e4; (\"x\") 1-0", "妙著\n許 \\"]).unwrap()
    };
    while steps.len() < plies
        && let Some(mv) = random.choice(position.legal_moves())
    {
        let mut step = Step::new(mv);
        step.mv = step.mv.filter(|_| position.in_check() || steps.len() < 2 || random.u8(..40) > 0);
        (step.comment, step.glyphs) =
            (remark(random).into(), vec![random.u8(..); random.usize(..20) / 18]);
        while depth < 3 && (depth == 0 || !steps.is_empty()) && random.u8(..8) == 0 {
            let mut variation = random_line(&position, random.usize(1..6), depth + 1, random);
            variation[0].preface = remark(random).into();
            step.variations.push(variation);
        }
        step.play(&mut position);
        steps.push(step);
    }
    steps
}

#[test]
fn writing_and_then_reading_gives_the_same_game_in_every_notation() {
    let mut random = Rng::with_seed(5);
    for fen in [CHESS, XIANGQI, &[TWO_FILES, FIVE_PAWNS]].concat() {
        let start = Position::from_fen(fen, GameKind::Chess).unwrap();
        for plies in [1, 2, 15, 40, 150] {
            let mut record = GameRecord::new(start.clone());
            record.moves = with_game!(&start, |game| random_line(game, plies, 0, &mut random));
            (record.comment, record.outcome) = ("before".into(), Outcome::Win(Side::Second));
            record.tags.push(("Event".into(), "a \"b\"] \\".into()));
            for style in Style::all(start.game()) {
                let pgn = record.to_pgn(style);
                for encoding in [Encoding::UTF_8, Encoding::GBK] {
                    let (bytes, mut known) = (encoding.encode(&pgn).unwrap(), Known::default());
                    // Three characters are too few to guess an encoding from.
                    known.encoding = (encoding == Encoding::GBK).then_some(encoding);
                    let back = Reader::new(&bytes[..], known).unwrap().next().unwrap().unwrap();
                    assert_eq!(
                        (back.start.fen(), back.outcome),
                        (start.fen(), record.outcome),
                        "{pgn}"
                    );
                    assert!(back.moves == record.moves && back.comment == record.comment, "{pgn}");
                    assert_eq!(back.tag("Event"), record.tag("Event"));
                }
            }
        }
    }
}

#[test]
fn xiangqi_moves_are_written_as_the_rule_books_write_them() {
    let cannons = "3k5/9/9/9/4C4/9/4C4/9/9/2B2K3 w";
    for (fen, mv, chinese, wxf) in [
        (Xiangqi::START_FEN, "h2e2", "炮二平五", "C2.5"),
        (&Xiangqi::START_FEN.replace(" w", " b"), "h9g7", "马８进７", "H8+7"),
        (cannons, "e5e7", "前炮进二", "C++2"),
        (cannons, "e3e1", "后炮退二", "C--2"),
        (cannons, "c0e2", "相七进五", "E7+5"),
        ("3k5/9/9/9/9/2B6/9/9/9/2B2K3 w", "c4e2", "前相退五", "E7-5"),
        (TWO_FILES, "g7f7", "二兵平四", "Pb.4"),
        (TWO_FILES, "c8c9", "三兵进一", "Pc+1"),
        (TWO_FILES, "e6e7", "兵五进一", "P5+1"),
        (&TWO_FILES.replace(" w", " b"), "e3d3", "中卒平４", "P..4"),
    ] {
        let position = Xiangqi::from_fen(fen).unwrap();
        let mv = position.parse_move(mv, Coordinates::default()).unwrap();
        assert_eq!(
            [Style::Chinese, Style::Wxf].map(|style| notation::write(&position, mv, style)),
            [chinese, wxf]
        );
    }
    let position = Xiangqi::from_fen(TWO_FILES).unwrap();
    let parse = |text: &str| {
        notation::parse(&position, text).map(|mv| position.write_move(mv, Coordinates::default()))
    };
    for text in ["前七平八", "前兵七平八", "+7.8", "ｐｃ＝８"] {
        assert_eq!(parse(text).as_deref(), Ok("c8b8"));
    }
    assert_eq!(parse("兵七平八"), Err(NotationError::Ambiguous("兵七平八".into())));
}

#[test]
fn the_deepest_nesting_is_read_and_written() {
    let turns = ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle();
    let opened: String = turns
        .clone()
        .zip(turns.skip(1))
        .take(1000)
        .map(|(own, next)| format!("({own} {next} "))
        .collect();
    let folder = Folder::new();
    let file = folder.write("deep.pgn", format!("1. Nf3 {opened}{} *", ")".repeat(1000)));
    let pgn = output(&["convert", &file]);
    assert!(pgn.matches('(').count() == 1000 && pgn.lines().all(|line| line.len() <= 79));
    assert_eq!(output(&["convert", &file, "--to", "jsonl"]).matches("variations").count(), 1000);
    assert_eq!(output(&["convert", &file, "--to", "epd"]).lines().count(), 3002);
}

#[test]
fn a_tag_holds_any_text() {
    for value in ["[“五羊杯”]决赛", "from [DhtmlXQ] page", "<b>\"x\"]</b> =1+1 \\"] {
        let mut record = only("1. e4 *");
        record.tags = ["Event", "Game", "Format"].map(|name| (name.into(), value.into())).into();
        let again = only(record.to_pgn(Style::San));
        assert_eq!(["Event", "Game", "Format"].map(|name| again.tag(name)), [Some(value); 3]);
    }
    let page = only("[DhtmlXQ_title]O&#39;Neil &#20013;&amp;[/DhtmlXQ_title]");
    assert_eq!(page.tag("Title"), Some("O'Neil 中&"));
}

#[test]
fn the_tags_that_are_written_name_the_game_that_was_read() {
    let chess = format!("[FEN \"{}\"]\n", liangyi_chess::Chess::START_FEN);
    for tag in ["Game", "Variant"] {
        for space in [" ", "\t", "\u{1}", "\u{A0}", "\u{3000}"] {
            for (set_up, game) in [("", GameKind::Xiangqi), (&chess, GameKind::Chess)] {
                let text = format!("{set_up}[{tag} \"Chinese{space}Chess\"]\n*");
                let record = only(&text);
                let again = only(record.to_pgn(record.style));
                assert_eq!([record.start.game(), again.start.game()], [game; 2], "{text:?}");
            }
        }
    }
}

#[test]
fn a_chess_game_keeps_its_format_tag_whatever_it_says() {
    let record = only("[Format \"Xiangqi\"]\n1. e4 e5 *");
    let again = only(record.to_pgn(record.style));
    assert_eq!((again.start.game(), again.tag("Format")), (GameKind::Chess, Some("Xiangqi")));
}

#[test]
fn long_comments_are_wrapped_and_read_back_the_same() {
    let (address, endless) = ("w".repeat(120), "é".repeat(400));
    let short = ["a ", "word ", "two  spaces ", "红方", "好。 ", "[%clk 1] ", "5% ", "end\nx", "é"];
    let mut random = Rng::with_seed(3);
    for round in 0..400 {
        let long: &[&str] = if round % 2 == 0 { &[] } else { &[&address, &endless] };
        let parts = [&short, long].concat();
        let mut comment = || {
            let text: String =
                (0..random.usize(..60)).map(|_| *random.choice(&parts).unwrap()).collect();
            text.trim().to_string()
        };
        let mut record = only("1. e4 (1. d4) e5 *");
        (record.comment, record.moves[0].comment) = (comment(), comment());
        let variation = &mut record.moves[0].variations[0][0];
        (variation.preface, variation.comment) = (comment(), comment());
        let pgn = record.to_pgn(Style::San);
        let most = if long.is_empty() { 79 } else { 255 };
        assert!(pgn.lines().all(|line| line.len() <= most), "{pgn}");
        let back = only(&pgn);
        assert_eq!((back.comment, back.moves), (record.comment, record.moves), "{pgn}");
    }
}
