//! Game records: every notation and format, as programs and people really write them.

use fastrand::Rng;
use liangyi_core::{Coordinates, Game, Notation, Side};
use liangyi_records::notation::{self, NotationError, Style};
use liangyi_records::read::{Known, Reader};
use liangyi_records::{Encoding, GameKind, GameRecord, Outcome, Position, Step, with_game};
use liangyi_xiangqi::Xiangqi;
use serde_json::{Value, json};

use crate::library::conformance::{CHESS, XIANGQI};
use crate::support::{Folder, output, run};

const TWO_FILES: &str = "3k5/2P3P2/2P3P2/4P4/9/4p4/4p4/4p4/9/5K3 w";
const FIVE_PAWNS: &str = "3k5/2P6/2P6/2P6/2P6/9/9/4p4/9/5K3 w";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<GameRecord, String>> {
    let reader = Reader::new(bytes.as_ref(), Known::default()).unwrap();
    reader.map(|game| game.map_err(|error| error.to_string())).collect()
}

fn only(bytes: impl AsRef<[u8]>) -> GameRecord {
    let mut games = read(&bytes);
    assert_eq!(games.len(), 1, "{games:?} from {}", String::from_utf8_lossy(bytes.as_ref()));
    games.remove(0).unwrap()
}

fn as_json(record: &GameRecord) -> Value {
    serde_json::from_str(&record.to_json(None)).unwrap()
}

fn moves(record: &GameRecord) -> String {
    let moves: Vec<String> = serde_json::from_value(as_json(record)["moves"].take()).unwrap();
    moves.join(" ")
}

fn random_line<G: Game>(position: &G, plies: usize, depth: u32, random: &mut Rng) -> Vec<Step> {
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
                    let back = only(encoding.encode(&pgn).unwrap());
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
fn records_are_read_as_people_bend_them() {
    let black_first = format!("[FEN \"{}\"]\n1. 炮８平５ 2. 马二进三", Xiangqi::START_FEN);
    for (text, expected) in [
        ("My games\n\n1.e4 e5 2.Nf3!? +- Nc6 *\nVisit {our site", "e2e4 e7e5 g1f3 b8c6"),
        ("[Event \"x\"] 1. e2-e4 e7e5 ; Nf3\n% Nf3\n2. ♘f3 ½-½", "e2e4 e7e5 g1f3"),
        ("1.炮二平五马8进7 2、馬二進三（好棋）车 9 平 8 红胜", "h2e2 h9g7 h0g2 i9h9"),
        ("1. e4± e5+= 2. Nf3+- N (Better (they say) is 2. f4） Nc6", "e2e4 e7e5 g1f3 b8c6"),
        ("position fen 3k5/9/9/9/9/9/9/9/9/R3K4 w moves a0d0", "a0d0"),
        ("h2e2 h9g7", "h2e2 h9g7"),
        ("1) e4 (1 d4) e5 2) Nf3", "e2e4 e7e5 g1f3"),
        ("1. h3e3 h10g8", "h2e2 h9g7"),
        ("1. Che2 Hg7 2. c4", "h2e2 h9g7 c3c4"),
        ("1. Che3 Hg8 2. Pc5", "h2e2 h9g7 c3c4"),
        ("1. c4 g5 2. Hc2", "c3c4 g6g5 b0c2"),
        ("FORMAT WXF\nRED A;;;\n/* } */\nSTART{\n1. C2=5 h8+7! !2. H2+3\n}END", "h2e2 h9g7 h0g2"),
        (&black_first, "h7e7 h0g2"),
    ] {
        assert_eq!(moves(&only(text)), expected, "{text}");
    }
    assert_eq!(
        read("1. e4 e5 1-0 1. d4 0-1\n\n1. c4 c5\n\n1. f4")
            .iter()
            .flatten()
            .map(moves)
            .collect::<Vec<_>>(),
        ["e2e4 e7e5", "d2d4", "c2c4 c7c5", "f2f4"]
    );
}

#[test]
fn a_move_that_could_be_two_is_settled_only_by_what_follows() {
    let start = "[FEN \"3k5/9/9/9/R8/9/R8/9/9/4K4 w\"]\n1. 车九平八 将４进１";
    assert_eq!(moves(&only(format!("{start} 2. 车九进六"))), "a5b5 d9d8 a3a9");
    assert!(read(start)[0].as_ref().unwrap_err().contains("more than one move"));
}

#[test]
fn a_bad_game_is_named_and_the_next_is_still_read() {
    for (bad, reason) in [
        ("1. e4 e5\n2. Ke3 Nc6 *", "game 1, line 3, move 2: 'Ke3' is not a legal move"),
        ("1. e4 e5 2. Nf9x *", "move 2: 'Nf9x'"),
        ("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w]\n1. e4 *", "a tag is malformed"),
        ("1. e4 e5 2. Nf3 Nc6\nSxe5 Sxe5", "'Sxe5'"),
        ("1. e5 *", "'e5' is not a legal move"),
        ("1. e4 e5 2. Ke1 *", "'Ke1' is not a legal move"),
        ("1. e4 oops e5 *", "'oops' is not a move"),
        ("1. e4\nlost in the post\n2. d4 *", "line 3, move 1: 'lost in the post'"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. bxc6 *", "'bxc6' is not a legal move"),
        ("1. e4 {open\n", "line 2: a comment is not closed"),
        ("1. e4 (1. d4 *", "a variation is not closed"),
        ("1. e4 ) *", "closes no variation"),
        ("1. e4 f5 2. Qh5+ -- *", "in check"),
        ("[Variant \"Atomic\"]\n1. e4 *", "'Atomic', which is neither"),
        ("[FEN \"8/8/8/8/8/8/8/8 w\"]\n*", "bad FEN"),
        ("1. 炮二平五 马８进７ 2. 卒７进１ 马二进三 *", "a move is missing"),
        (&format!("1. e4 {}", "(1. d4 d5 ".repeat(1001)), "1000 deep"),
        (&"Nf3 Nf6 Ng1 Ng8\n".repeat(5001), "at most 20000 plies"),
    ] {
        let games = read(format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n1. d4 *"));
        assert!(
            games.len() == 2 && games[0].as_ref().is_err_and(|error| error.contains(reason)),
            "{reason}: {games:?}"
        );
        assert_eq!(moves(games[1].as_ref().unwrap()), "d2d4");
    }
}

#[test]
fn nothing_between_games_is_lost_in_silence() {
    for (text, reason) in [
        ("[FEN \"8/8 w]\n[Event \"a\"]\n1. e4 *", "malformed"),
        ("[Event \"a\"]\n1. e4 {open 1-0\n[White \"b\"]\n1. d4 {x} e5 0-1", "not closed"),
        ("1. e4 e5 1-0\n1. Sf3 Sf6 0-1", "'Sf3'"),
        ("1. e4 e5 1-0 2. Nf3 Nc6 *", "no game to belong to"),
        ("[Event \"a\"] 1. e4 *\n[DhtmlXQ]\n[/DhtmlXQ]", "DhtmlXQ"),
        ("[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]\n[Event \"a\"] 1. e4 *", "PGN"),
        ("[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][DhtmlXQ_move_0_9_1]1022[/DhtmlXQ]", "a branch"),
    ] {
        assert!(
            read(text).iter().any(|game| game.as_ref().is_err_and(|error| error.contains(reason))),
            "{text}"
        );
    }
    assert_eq!(read("[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]".repeat(2)).len(), 2);
    assert_eq!(read("1. e4 1-0\n\n{two}\n1. d4 *")[1].as_ref().unwrap().comment, "two");
    for result in ["0 – 1", "黑胜 (超时)", "红方超时负"] {
        let record = only(format!("[Result \"{result}\"] 1. h2e2"));
        assert_eq!(
            (record.outcome, record.tag("ResultText")),
            (Outcome::Win(Side::Second), Some(result))
        );
    }
}

#[test]
fn a_bad_variation_is_reported_and_kept_as_words() {
    let games = read("1. e4 (1. d4 d4 {why} (1... e6 {keep}) 2. c4) e5 *");
    assert!(games[0].as_ref().unwrap_err().contains("move 1 of a variation: 'd4'"));
    assert!(
        games[1]
            .as_ref()
            .unwrap()
            .to_pgn(Style::San)
            .contains("1. e4 (1. d4 {Unplayable: d4 why c4 or e6 keep}) 1... e5")
    );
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
    assert_eq!(output(&["convert", &file]).matches('(').count(), 1000);
    assert_eq!(output(&["convert", &file, "--to", "jsonl"]).matches("variations").count(), 1000);
    assert_eq!(output(&["convert", &file, "--to", "epd"]).lines().count(), 3002);
}

#[test]
fn every_way_of_saving_reads_the_same_and_games_may_differ_in_encoding() {
    let text = "[Event \"許銀川\"]\n\n1. 炮二平五 {功\n蓋} 馬８進７\n1-0\n";
    let clean = only(text);
    let encoded = |name: &str, text: &str| {
        name.parse::<Encoding>().unwrap().encode(text).unwrap().into_owned()
    };
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let (plain, marked) =
            (text.replace('\n', end), format!("\u{feff}{}", text.replace('\n', end)));
        for bytes in [
            encoded("gbk", &plain),
            encoded("big5", &plain),
            wide(&plain, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            marked.clone().into(),
        ] {
            assert_eq!(only(bytes), clean);
        }
    }
    let western = "[White \"Réti\"]\n[Black \"Hübner\"]\n\n1. Nf3 *\n";
    let joined =
        [encoded("big5", text), encoded("latin-1", western), encoded("gbk", text), text.into()]
            .concat();
    assert_eq!(read(joined), [clean.clone(), only(western), clean.clone(), clean].map(Ok));
}

#[test]
fn dhtmlxq_branches_and_comments_become_variations() {
    let record = only(
        "<html>{<p>[DhtmlXQ][DhtmlXQ_red]A &amp; B[/DhtmlXQ_time][DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]\
         [DhtmlXQ_move_0_2_1]72427967[/DhtmlXQ_move_0_2_1][DhtmlXQ_move_1_3_2]1927[/DhtmlXQ_move_1_3_2]\n\
         [DhtmlXQ_comment0]a||b[/DhtmlXQ_comment0][DhtmlXQ_comment1_3]c[/DhtmlXQ_comment1_3][/DhtmlXQ]",
    );
    assert_eq!(record.tag("Red"), Some("A & B"));
    assert!(
        record
            .to_pgn(Style::Wxf)
            .contains("{a\nb} 1. C2.5 H8+7 (1... C8.5 2. H2+3 {c} (2. H8+7)) *")
    );
}

#[test]
fn a_plain_xqf_is_read_and_one_cut_short_is_refused() {
    let mut file = vec![0; 1024];
    file[..3].copy_from_slice(b"XQ\x0a");
    file[16..48].fill(255);
    (file[16], file[20], file[36], file[51]) = (0, 40, 39, 1);
    file.extend([24, 32, 0xF0, 0, 2, 0, 0, 0, b'h', b'i']);
    file.extend([24, 32 + 30, 0x0F, 0, 0, 0, 0, 0, 24, 32 + 9, 0, 0, 0, 0, 0, 0]);
    let record = only(&file);
    assert_eq!(record.start.fen(), "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1");
    assert!(record.to_pgn(Style::Iccs).contains("{hi} 1. A0-D0 (1. A0-A9) 1-0"));
    assert!(only(&file[..1034]).moves.is_empty());
    for length in [200, 1024, file.len() - 1] {
        assert!(read(&file[..length])[0].as_ref().unwrap_err().contains("cut short"));
    }
}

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
        games[0].moves[0].comment.is_empty()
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

/// If the time grew with the square of a line, each of these would take many minutes.
#[test]
fn a_long_line_of_any_kind_is_passed_over() {
    let unclosed = format!("[{} \" ", "a".repeat(41));
    let backslashes = format!("[Event \"{}{}", "\\".repeat(200_000), " ".repeat(200_000));
    for line in ["a:".repeat(100_000), ".. ".repeat(100_000), unclosed.repeat(50_000), backslashes]
    {
        let games = read(format!("{line}\n\n1. e4 *\n\n[Event \"x\"]\n1. d4 *"));
        assert_eq!(moves(games.last().unwrap().as_ref().unwrap()), "d2d4");
    }
}

#[test]
fn every_kind_of_text_counts_towards_a_games_size() {
    for start in [";", "x"] {
        let line = format!("{start}{}\n", "\t".repeat(1 << 20));
        let games = read(format!("[Event \"x\"]\n1. e4\n{}*", line.repeat(65)));
        assert!(games[0].as_ref().unwrap_err().contains("64 MiB"), "{start}");
    }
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
fn a_users_comment_never_stands_in_for_a_mark() {
    let file = Folder::new();
    let game = file.write(
        "g.pgn",
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {I thought Black was better.} 4. Qxf7# 1-0",
    );
    assert!(output(&["annotate", &game, "--depth", "4"]).contains("Nf6 $4"));
}

#[test]
fn a_few_foreign_letters_neither_hide_a_brace_nor_become_other_letters() {
    for (encoding, comment) in [
        ("latin-1", "±"),
        ("latin-1", "White is better ±"),
        ("latin-1", "café"),
        ("windows-1251", "Хороший ход"),
        ("windows-1251", "Карпов"),
        ("gbk", "郑惟桐"),
        ("big5", "開局不錯"),
        ("utf-8", "«Карпов» Ω"),
    ] {
        let text = format!("[Event \"x\"]\n\n1. e4 {{{comment}}} e5 2. Nf3 {{ok}} Nc6 3. Bb5 *");
        assert_eq!(only(encoding.parse::<Encoding>().unwrap().encode(&text).unwrap()), only(&text));
    }
    let marked = Encoding::GBK.encode("\u{feff}8/8").unwrap();
    assert_eq!(liangyi_records::files::decode(&marked), "8/8");
}

#[test]
fn a_first_move_starts_a_game_however_it_is_numbered() {
    for after in [". ", " ", ") "] {
        let games = read(format!("1{after}e4 e5 2{after}Nf3 Nc6\n\n1{after}d4 d5"));
        let lines: Vec<String> = games.iter().map(|game| moves(game.as_ref().unwrap())).collect();
        assert_eq!(lines, ["e2e4 e7e5 g1f3 b8c6", "d2d4 d7d5"]);
    }
}

#[test]
fn labelled_lines_are_the_tags_of_a_game_that_has_none() {
    let game =
        only("分类: 实战\n红方: 甲\n黑方：乙\n日期: 2011.1.2\n结果: 红胜\n1. 炮二平五 马8进7");
    assert_eq!(Side::BOTH.map(|side| game.player(side)), [Some("甲"), Some("乙")]);
    assert_eq!((game.outcome, game.tag("Date")), (Outcome::Win(Side::First), Some("2011.1.2")));
    assert_eq!(only("红方: 甲\n[Event \"x\"]\n1. h2e2 *\n红方: 丙").player(Side::First), None);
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
