//! What analysis GUIs send, and what they show.

use crate::support::{Engine, Folder, LIANGYI, field, run};

#[test]
fn a_null_move_hands_the_turn_over_unless_in_check() {
    let mut engine = Engine::speaking("uci");
    for null in ["0000", "@@@@"] {
        engine.send(format!("position startpos moves e2e4 {null} d2d4"));
        assert!(engine.fen().starts_with("rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq -"));
    }
    assert!(engine.replies("position startpos moves e2e4 f7f6 d1h5 0000")[0].contains("in check"));

    let mut engine = Engine::start(LIANGYI, &[]);
    let lines =
        engine.ask("xboard\nnew\nforce\nusermove e2e4\nusermove @@@@\nd2d4\n@@@@\nundo\nd", "Fen");
    assert!(lines.last().unwrap().contains("/3PP3/8/PPP2PPP/RNBQKBNR b"), "{lines:?}");
}

#[test]
fn xboard_gets_a_hint_and_the_books_moves() {
    let folder = Folder::new();
    let book = folder
        .write("book.txt", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\ne4{3} d4{1}");
    let mut engine = Engine::start(LIANGYI, &[]);
    engine.send(format!("xboard\nnew\nforce\noption BookFile={book}\nbk"));
    assert_eq!(engine.read(str::is_empty), [" e2e4 3", " d2d4 1", ""]);
    engine.send("setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\nbk");
    assert_eq!(engine.read(str::is_empty), [" no book moves", ""]);
    assert_eq!(engine.ask("hint", "Hint"), ["Hint: a1a8"]);
    engine.ask("analyze", "3 ");
    assert_eq!(engine.ask("hint", "Hint").last().unwrap(), "Hint: a1a8");
}

#[test]
fn loadbook_is_no_fault() {
    assert_eq!(Engine::speaking("ucci").replies("setoption loadbook"), [""; 0]);
}

#[test]
fn a_forced_repetition_is_a_certain_draw_and_a_level_game_is_not() {
    let mut engine = Engine::speaking("uci");
    engine.send("setoption name UCI_ShowWDL value true");
    let perpetual = engine.think("position fen 6k1/6p1/8/7Q/8/8/1qr2PPP/r4NK1 w\ngo depth 12");
    assert!(perpetual.info().contains("cp 0 wdl 0 1000 0"), "{perpetual:?}");
    assert_ne!(field(engine.think("position startpos\ngo depth 8").info(), "wdl"), "0");
}

#[test]
fn genfens_goes_on_from_games_and_fails_with_a_useless_book() {
    let folder = Folder::new();
    let games = folder.write("games.pgn", "[Event \"a\"]\n\n1. e4 d5 2. exd5 Qxd5 *");
    let (status, out, _) = run(&[&format!("genfens 2 seed 1 book {games}"), "quit"]);
    assert_eq!((status, out.matches(" genfens ").count()), (0, 2));
    assert!(out.lines().all(|line| line.ends_with(" 5")), "{out}");
    let notes = folder.write("notes.txt", "nothing here");
    let (status, _, errors) = run(&[&format!("genfens 2 seed 1 book {notes}"), "quit"]);
    assert!(status == 1 && errors.contains("no position"), "{errors}");
}

#[test]
fn a_files_escapes_do_not_reach_the_terminal() {
    let folder = Folder::new();
    let position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let suite = format!("{position} bm Ra8; id \"\x1b[2J\u{9b}x\";\n{position} bm \x1b[31m;");
    let suite = folder.write("suite.epd", suite);
    for command in ["suite", "analyze"] {
        let (_, out, errors) = run(&[command, &suite, "--depth", "1"]);
        assert!(out.contains("[2J") && errors.contains("[31m"));
        assert!(!(out + &errors).contains(['\x1b', '\u{9b}']), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn analyze_takes_no_more_memory_for_more_positions() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let file = folder.write("many.epd", "6k1/5ppp/8/8/8/8/8/R3K3 b\n".repeat(9000));
    let mut program = Command::new(LIANGYI);
    program.args(["analyze", &file, "--depth", "1", "--hash", "1"]).stdout(Stdio::piped());
    let mut process = program.spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let mut kibibytes_after = |positions: usize| {
        lines.nth(3 * positions);
        let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    let (early, late) = (kibibytes_after(2500), kibibytes_after(4000));
    process.kill().and_then(|()| process.wait()).unwrap();
    assert!(late < early + 20_000, "{early} KiB, and then {late}");
}
