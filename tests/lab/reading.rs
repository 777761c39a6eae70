//! Game records: reading every format, as programs and people really write them.

use liangyi_core::{Notation, Side};
use liangyi_records::notation::Style;
use liangyi_records::read::{Known, Reader};
use liangyi_records::{Encoding, GameRecord, Outcome};
use liangyi_xiangqi::Xiangqi;
use serde_json::Value;

pub(super) fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<GameRecord, String>> {
    let reader = Reader::new(bytes.as_ref(), Known::default()).unwrap();
    reader.map(|game| game.map_err(|error| error.to_string())).collect()
}

pub(super) fn only(bytes: impl AsRef<[u8]>) -> GameRecord {
    let mut games = read(&bytes);
    assert_eq!(games.len(), 1, "{games:?} from {}", String::from_utf8_lossy(bytes.as_ref()));
    games.remove(0).unwrap()
}

fn as_json(record: &GameRecord) -> Value {
    serde_json::from_str(&record.to_json(None)).unwrap()
}

pub(super) fn moves(record: &GameRecord) -> String {
    let moves: Vec<String> = serde_json::from_value(as_json(record)["moves"].take()).unwrap();
    moves.join(" ")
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
        ("1. e4 P-K4 *", "'P-K4' is not a move"),
        (
            "1. e4\nlost in the post\n2. d4 *",
            "in line 4, the move number is '2.' where '1...' is due",
        ),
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
        ("1. e4 e5 1-0\n1. Jf3 Jf6 0-1", "'Jf3'"),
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
fn every_way_of_saving_reads_the_same_and_games_may_differ_in_encoding() {
    let text = "[Event \"許銀川\"]\n\n1. 炮二平五 {功\n蓋} 馬８進７ 2. 兵七進一 卒７進１ 3. 相三進一\n1-0\n";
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
            wide(&marked, u16::to_le_bytes),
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
    let cut_name = b"\x0F\xD6\xD0\xB9\xFA\xCF\xF3\xC6\xE5\xB4\xF3\xCA\xA6\xBA\xFA\xC8";
    file[304..320].copy_from_slice(cut_name);
    file[320..325].copy_from_slice(b"\x04\xC2\xC0\xC7\xD5");
    let named = only(&file);
    assert_eq!(Side::BOTH.map(|side| named.player(side)), [Some("中国象棋大师胡"), Some("吕钦")]);
    assert!(only(&file[..1034]).moves.is_empty());
    for length in [200, 1024, file.len() - 1] {
        assert!(read(&file[..length])[0].as_ref().unwrap_err().contains("cut short"));
    }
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
        let line = format!("{start}{}x\n", "\t".repeat(1 << 20));
        let games = read(format!("[Event \"x\"]\n1. e4\n{}*", line.repeat(65)));
        assert!(games[0].as_ref().unwrap_err().contains("64 MiB"), "{start}");
    }
}

#[test]
fn a_few_foreign_letters_neither_hide_a_brace_nor_become_other_letters() {
    for (encoding, comment) in [
        ("latin-1", "café"),
        ("windows-1251", "Хороший ход"),
        ("windows-1251", "Карпов"),
        ("gbk", "开局不错，红方占优"),
        ("big5", "開局不錯"),
        ("utf-8", "«Карпов» Ω"),
    ] {
        let text = format!("[Event \"x\"]\n\n1. e4 {{{comment}}} e5 2. Nf3 {{ok}} Nc6 3. Bb5 *");
        assert_eq!(only(encoding.parse::<Encoding>().unwrap().encode(&text).unwrap()), only(&text));
    }
}

#[test]
fn names_in_other_code_pages_are_not_taken_for_chinese() {
    for (bytes, name) in
        [(&b"Rados\xB3aw"[..], "Radosław"), (b"\xC8\xC2\xC0\xCD\xCE\xC2", "ИВАНОВ")]
    {
        let game = only([b"[White \"", bytes, b"\"]\n\n1. e4 *"].concat());
        assert_eq!(game.player(Side::First), Some(name));
    }
}

#[test]
fn utf_16_with_no_mark_is_refused_unless_it_is_named() {
    let bytes: Vec<u8> = "1. e4 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut known = Known::default();
    assert!(Reader::new(&bytes[..], known).err().unwrap().to_string().contains("UTF-16"));
    known.encoding = "utf-16".parse().ok();
    assert_eq!(moves(&Reader::new(&bytes[..], known).unwrap().next().unwrap().unwrap()), "e2e4");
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
fn a_game_that_was_cut_off_anywhere_costs_none_that_is_added_after_it() {
    let game = |round: u32| {
        format!(
            "[Event \"A match\"]\n[Round \"{round}\"]\n\n1. e4 {{+0.30/1}} e5 (1... c5) 1/2-1/2\n\n"
        )
    };
    let folder = crate::support::Folder::new();
    for length in 0..game(1).len() {
        let path = folder.write("games.pgn", &game(1)[..length]);
        liangyi_records::files::append(path.as_ref(), &game(2)).unwrap();
        let file = std::fs::File::open(path).unwrap();
        let last = liangyi_records::read::Reader::new(file, Default::default()).unwrap().last();
        let last = last.unwrap().unwrap_or_else(|error| panic!("{length}: {error}"));
        assert_eq!((last.tag("Round"), last.moves.len()), (Some("2"), 2), "{length}");
    }
}
