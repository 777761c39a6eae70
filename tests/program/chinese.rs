//! The commands in Chinese, and what a coach does with them.

use serde_json::json;

use crate::support::{Folder, in_english, json, output, run, typed};

const MATE_IN_TWO: &str = "9/4k4/R8/1R7/9/9/9/9/9/3K5 w";

fn play(arguments: &str, lines: &str) -> String {
    let arguments = format!("play --lang zh --depth 3 {arguments}");
    typed(&arguments.split_whitespace().collect::<Vec<&str>>(), lines)
}

fn assert_says(text: &str, expected: &[&str]) {
    expected.iter().for_each(|part| assert!(text.contains(part), "{part}: {text}"));
}

fn assert_no_english(text: &str) {
    let mut words = text.split(|c: char| !c.is_ascii_lowercase());
    assert!(words.all(|word| word.len() < 4 || word == "eval"), "{text}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_locale_chooses_the_language_and_the_flag_overrules_it() {
    let solve = |locale: &str, flags: &[&str]| {
        let mut command = in_english();
        command.env_remove("LANGUAGE").env("LC_ALL", locale);
        let said = command.args(["solve", "--fen", MATE_IN_TWO]).args(flags).output().unwrap();
        String::from_utf8(said.stdout).unwrap()
    };
    for locale in ["zh_CN.UTF-8", "zh_TW", "zh"] {
        assert_says(&solve(locale, &[]), &["2步杀，已是最快", "车"]);
        assert_says(&solve(locale, &["--lang", "en"]), &["mate in 2"]);
        assert_says(&solve(locale, &["--json"]), &[r#""result":"mate""#]);
    }
    for locale in ["C", "de_DE.UTF-8", "zu_ZA"] {
        assert_says(&solve(locale, &[]), &["mate in 2"]);
        assert_says(&solve(locale, &["--lang", "zh", "--checks"]), &["2步连将杀"]);
    }
    assert_eq!(run(&["solve", "--fen", MATE_IN_TWO, "--lang", "fr"]).0, 2);
}

#[test]
fn a_game_is_played_in_chinese_on_a_board_with_the_players_numbers() {
    let folder = Folder::new();
    let file = folder.path("对局");
    let out = play(
        "",
        "求和\n炮二平五\n马二进五\n你好\n提示\n悔棋\n悔棋\n着法\n翻转\n级别 9\n级别 高\n认输\n提示\n悔棋\n新局 围棋\n保存\n",
    );
    assert_says(
        &out,
        &["黑方走 ", "不合走法", "既不是着法", "可走 ", "电脑不同意和棋", "没有可悔的棋"],
    );
    assert_says(
        &out,
        &["马二进三", "9 级", "不是级别", "红方认输，黑方胜：0-1", "对局已结束", "须写文件名"],
    );
    assert_says(&out, &["１  ２  ３", "九  八  七", "一  二  三", "９  ８  ７"]);
    assert_no_english(&out.replace("random、alphabeta、ordered", ""));

    let lines = format!(
        "炮二平五\n求和\n保存 {file}\n新局 国际象棋\nf3\ne5\ng4\nQh4\n打开 {file}\n帮助\n退出\n"
    );
    let out = play("--computer neither", &lines);
    assert_says(&out, &["双方同意，和棋", "已保存", "白方被将杀，黑方胜", "可以接着走", "悔棋"]);
    assert_says(&std::fs::read_to_string(file).unwrap(), &["1. 炮二平五 1/2-1/2"]);
    assert_says(&typed(&["play", "--depth", "1"], "認輸\n"), &["Black wins by resignation"]);
}

#[test]
fn the_computer_takes_a_draw_only_when_it_cannot_hope_to_win() {
    let offer = |fen: &str| typed(&["play", "--depth", "4", "--fen", fen], "draw\n");
    assert_says(&offer("3k5/9/9/9/9/9/9/9/R8/R3K4 w"), &["Draw by agreement"]);
    assert_says(&offer("r2k5/r8/9/9/9/9/9/9/9/4K4 w"), &["declines"]);
}

#[test]
fn handicaps_take_the_givers_pieces_or_give_red_more_moves() {
    let start = |arguments: &str| play(arguments, "局面\n");
    assert_says(&start("--handicap 让单马"), &["黑方让单马", "rnbakab1r/9/1c5c1/"]);
    assert_says(&start("--handicap nine-pieces --computer neither"), &["/9/9/9/1C5C1/9/RN2K2NR w"]);
    assert_says(&start("--game chess --odds rook"), &["1nbqkbnr/", "RNBQKBNR w KQk "]);
    let (status, _, errors) = run(&["play", "--handicap", "queen"]);
    assert!(status == 1 && errors.contains("two horses"), "{errors}");
    assert_eq!(run(&["play", "--handicap", "two-moves", "--computer", "red"]).0, 1);

    let out =
        play("--handicap 让三先", "炮二进四\n炮二平五\n马二进三\n局面\n悔棋\n兵七进一\n炮五进四\n");
    assert_says(&out, &["不得吃子", "1C2C1N2/9/RNBAKAB1R w"]);
    assert_eq!(
        (out.matches("红方接着走").count(), out.matches("黑方走 ").count()),
        (3, 1),
        "{out}"
    );
}

#[test]
fn a_review_is_in_chinese_and_is_not_made_again_in_english() {
    let folder = Folder::new();
    let game = folder
        .write("g.pgn", "1. h2e2 i9i8 2. i0i1 i8b8 3. i1h1 b8h8 4. b0c2 h8d8 5. h1d1 d8d1 0-1");
    let pgn = output(&["annotate", &game, "--depth", "6", "--lang", "zh"]);
    assert_says(&pgn, &["败着：第5回合红方车二平六。", "反击：车４进７", "红方：准确率", "应改走"]);
    assert_no_english(pgn.split_once("\n\n").unwrap().1);
    assert_eq!(output(&["annotate", &folder.write("again.pgn", &pgn), "--depth", "6"]), pgn);

    let bad = folder.write("bad.pgn", "1. 炮二平五 马８进７\n2. 马二进五");
    let (status, _, errors) = run(&["annotate", &bad, "--lang", "zh"]);
    assert_eq!(status, 1);
    assert_says(&errors, &["第 1 局，第 2 行，第 2 回合：“马二进五”不合走法", "共 1 处问题"]);
}

#[test]
fn each_refusal_of_a_position_or_a_move_is_in_chinese() {
    let chess = |rest: &str| format!("4k3/8/8/8/8/8/8/4K3 w {rest}");
    for (fen, mv, why) in [
        ("4k4/9/9/9/9/9/9/9/9/3K5", "", "2 至 6 段"),
        ("4k4/9/3K5 w", "", "棋盘有 3 行"),
        ("4k4/9/9/9/9/9/9/9/9/3K4 w", "", "第 10 行有 8 个位置"),
        ("4k4/9/9/9/9/9/9/9/9/3K4Q w", "", "“Q”不是棋子"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 x", "", "走棋方"),
        ("9/9/9/9/9/9/9/9/9/3K5 w", "", "黑方没有将"),
        ("4k4/9/9/9/9/9/9/9/RRR6/3K5 w", "", "红方的车多于"),
        ("4k4/b8/9/9/9/9/9/9/9/3K5 w", "", "黑方的象不可能走到 a8"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "", "将帅照面"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "", "白方的兵和升变棋子"),
        (&chess("Z -"), "", "易位权"),
        (&chess("- z9"), "", "吃过路兵"),
        (&chess(""), "O-O", "易位"),
        (&chess(""), "Sf3", "英文字母"),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a8", "升变"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w", "Nd2", "不止一步"),
        (MATE_IN_TWO, "a1a2", "红方在 a1 没有棋子"),
        (MATE_IN_TWO, "d0e0", "帅不能这样走"),
        (MATE_IN_TWO, "车八进二 将５平６", "第 2 步：“将５平６”不合走法：黑方正被将军"),
        (MATE_IN_TWO, "你好", "不是着法"),
    ] {
        let (status, _, errors) = run(&["analyze", "--lang", "zh", "--fen", fen, mv]);
        assert!(status == 1 && errors.contains(why), "{why}: {errors}");
        if mv != "Sf3" {
            assert_no_english(errors.trim_start_matches("liangyi"));
        }
    }
}

#[test]
fn analysis_takes_moves_and_writes_its_lines_in_a_notation() {
    let arguments = ["analyze", "--game", "chess", "1. f3 e5", "2.g4", "--depth", "3"];
    let found = json(&[&arguments[..], &["--notation", "san", "--json"]].concat());
    let line = json!({ "score": { "mate": 1 }, "moves": ["d8h4"], "written": ["Qh4#"] });
    assert_eq!(found["positions"][0]["lines"][0], line);
    assert_says(&output(&arguments), &["  mate 1  d8h4"]);
    let out = output(&[
        "analyze",
        "--fen",
        MATE_IN_TWO,
        "车八进二，将5退1",
        "--depth",
        "3",
        "--lang",
        "zh",
    ]);
    assert_says(&out, &["深度", "1步杀  车九进二"]);
    assert!(run(&["analyze", "absent.epd"]).2.contains("cannot read"));
}

#[test]
fn a_probe_for_a_person_has_headings_shares_and_scores() {
    let folder = Folder::new();
    let games = ["马8进7 1-0", "马8进7 0-1", "马8进7 0-1", "炮8平5 1/2-1/2"];
    let games = games.map(|rest| format!("[Event \"e\"]\n\n1. 炮二平五 {rest}\n\n")).concat();
    let book = folder.path("b.book");
    output(&["book", "build", &folder.write("g.pgn", games), "--output", &book]);
    let cells = |flags: &[&str], row: usize| {
        let out = output(&[&["book", "probe", &book, "炮二平五"], flags].concat());
        out.lines().nth(row).unwrap().split_whitespace().map(String::from).collect::<Vec<String>>()
    };
    assert_eq!(
        cells(&["--lang", "zh"], 0),
        ["着法", "占比", "权重", "局数", "胜", "和", "负", "黑方得分率"]
    );
    let mut first = cells(&["--lang", "zh"], 1);
    first.remove(2);
    assert_eq!(first, ["马８进７", "75.0%", "3", "2", "0", "1", "66.7%"]);
    assert_eq!(cells(&["--notation", "wxf"], 2)[..2], ["C8.5", "25.0%"]);
    assert_eq!(cells(&[], 0)[0], "h9g7");
}

const CHASE: &str = "3akab2/9/4b4/9/c8/9/9/1R7/9/4K4 w";
const LOOP: &str = "车八平九 炮1平2 车九平八 炮2平1";

#[test]
fn a_repetition_is_explained_move_by_move_under_every_rule_set() {
    for rules in ["asian", "computer", "cxa"] {
        let arguments = ["judge", "--explain", "--rules", rules, "--fen", CHASE, LOOP, LOOP];
        let english = output(&arguments);
        assert_says(&english, &["Red    R8.9  chase  threatens to win the cannon on a5"]);
        assert!(rules != "cxa" || english.contains("a5: R9+3"), "{english}");
        assert_says(&english, &["Red must vary or lose"]);
        let chinese = output(&[&arguments[..], &["--lang", "zh"]].concat());
        assert_says(&chinese, &["车八平九  捉  捉黑方１路炮", "炮１平２  闲", "应由红方变着"]);
        assert_no_english(chinese.strip_prefix("black-wins 红方长").unwrap());
        let found = json(&[&arguments[..], &["--lang", "zh", "--json"]].concat());
        assert_eq!(found["labels"], json!(["捉", "闲", "捉", "闲"]));
        assert!(found["verdict"] == "black-wins" && found["reason"].as_str().unwrap().is_ascii());
    }
}

#[test]
fn a_second_attacker_on_a_threatened_piece_makes_no_chase() {
    let judge = |rank: &str| {
        let fen = format!("2b1ka3/3ra1n2/2c1b4/4CP2p/{rank}/7N1/P1P1P3P/2N1B4/3R3R1/2BAKA3 w");
        let moves = "f6g6 g8i7 g6f6 i7g8";
        output(&["judge", "--explain", "--fen", &fen, moves, moves])
    };
    // The horse on d5 can win the pawn on f6 before the other horse attacks it.
    let follows = "follow  attacks the pawn on f6, but makes no new threat";
    assert_says(&judge("p1pn3r1"), &["draw repetition", follows]);
    assert_says(&judge("p1p4r1"), &["red-wins perpetual chase"]);
}

#[test]
fn one_loop_is_enough_to_ask_what_another_would_bring() {
    let ask = |moves: &str| json(&["judge", "--explain", "--json", "--fen", CHASE, moves]);
    let found = ask(&format!("帅五进一 士4进5 {LOOP}"));
    assert!(found["verdict"] == "ongoing" && found["if_repeated"] == "black-wins", "{found}");
    assert_eq!(found["labels"].as_array().unwrap().len(), 4);
    for moves in ["", "车八平九 炮1平2"] {
        assert_eq!(ask(moves)["labels"], json!([]));
    }
}

#[test]
fn judge_and_solve_read_game_records() {
    let folder = Folder::new();
    let dispute = format!("[FEN \"{CHASE}\"]\n\n{LOOP} {LOOP} 帅五进一 *\n\n");
    let (pgn, xqf) = (folder.write("争议.pgn", &dispute), folder.path("争议.xqf"));
    output(&["convert", &pgn, "--output", &xqf]);
    for file in [&pgn, &xqf] {
        assert_eq!(output(&["judge", file]), "black-wins perpetual chase (after ply 8 of 9)\n");
    }
    let two = folder.write("two.pgn", dispute + "[Event \"e\"]\n\n1. f3 e5 2. g4 Qh4# 0-1");
    assert_eq!(json(&["judge", &two, "--json"])["games"][1]["reason"], "checkmate");
    assert_eq!(run(&["judge", &pgn, "--fen", CHASE]).0, 1);

    let problem =
        folder.write("题.pgn", format!("[Event \"双车错\"]\n[FEN \"{MATE_IN_TWO}\"]\n\n*"));
    assert_says(&output(&["solve", &problem, "--lang", "zh"]), &["双车错: ", "2步杀", "有杀 1 题"]);
}

#[test]
fn faults_of_files_are_in_chinese() {
    let folder = Folder::new();
    let (game, absent) = (folder.write("g.pgn", "1. 炮二平五 *"), folder.path("absent.epd"));
    let lines = folder.write("bad.epd", format!("{MATE_IN_TWO}\n9/9/9/9/9/9/9/9/9/3K5 w"));
    for (arguments, why) in [
        (&["solve", &absent][..], "没有这个文件"),
        (&["judge", &absent], "没有这个文件"),
        (&["book", "probe", &absent], "没有这个文件"),
        (&["book", "probe", &game], "不是能识别的开局库"),
        (&["solve", &lines], "第 2 行：黑方没有将"),
        (&["annotate", &game, "-o", &game], "同时是输入文件"),
        (&["annotate", &game, "-o", &folder.path("g.xqf")], "只写成 PGN"),
        (&["convert", &game, "--player", "胡"], "没有一局符合条件"),
    ] {
        let (status, _, errors) = run(&[arguments, &["--lang", "zh"]].concat());
        assert!(status == 1 && errors.contains(why), "{why}: {errors}");
    }
}

#[test]
fn every_flag_of_a_command_that_speaks_chinese_has_its_help_in_chinese() {
    for command in [
        "play",
        "annotate",
        "analyze",
        "judge",
        "solve",
        "convert",
        "book probe",
        "book build",
        "book learn",
    ] {
        let help = |language: &str| {
            output(&format!("{command} --help {language}").split(' ').collect::<Vec<&str>>())
        };
        let (english, chinese) = (help("--lang=en"), help("--lang=zh"));
        let is_kept = |line: &&str| english.lines().any(|own| own == *line);
        let is_prose = |line: &&str| line.starts_with("  ") && line.split_whitespace().count() > 4;
        let kept: Vec<&str> = chinese.lines().filter(is_kept).filter(is_prose).collect();
        let is_fixed = |line: &&str| {
            line.starts_with("  liangyi")
                || line.trim().starts_with("- ")
                || line.contains("Print help")
                || line.contains("possible values")
        };
        assert!(!chinese.is_ascii() && kept.iter().all(is_fixed), "{command}: {kept:?}");
    }
}
