//! A full disk, a kill, a closed output and a slip of the hand cost nothing that was there before.
#![cfg(unix)]

use std::fs;
use std::process::{Command, Output, Stdio};

use crate::support::{Folder, LIANGYI, json, output, run};

const GAMES: &str = "1. e4 e5 2. Nf3 Nc6 1-0\n1. d4 d5 2. c4 e6 0-1\n";
const SUITE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;\n";

/// The words of a command, with each that starts with `@` made a path in the folder.
fn words(folder: &Folder, command: &str) -> Vec<String> {
    let word = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| folder.path(name));
    command.split(' ').map(word).collect()
}

fn run_in(folder: &Folder, command: &str) -> (i32, String, String) {
    run(&words(folder, command).iter().map(String::as_str).collect::<Vec<&str>>())
}

/// Games, a suite, a book, a shard, a model and a match's games.
fn furnished() -> Folder {
    let folder = Folder::new();
    folder.write("games.pgn", GAMES);
    folder.write("suite.epd", SUITE);
    folder.write("chess.shard", include_bytes!("../fixtures/chess.shard"));
    folder.write("chess.eval", include_bytes!("../fixtures/chess.eval"));
    for book in ["own.book", "book.bin", "book.txt"] {
        assert_eq!(run_in(&folder, &format!("book build @games.pgn -o @{book}")).0, 0);
    }
    folder
}

#[test]
fn no_output_takes_the_place_of_an_input_or_of_another_kind_of_file() {
    let folder = furnished();
    for (command, victim) in [
        ("convert @games.pgn -o", "games.pgn"),
        ("convert @games.pgn --to epd -o", "games.pgn"),
        ("convert @ -o", "games.pgn"),
        ("convert @ --to jsonl -o", "games.pgn"),
        ("annotate @games.pgn --nodes 9 --json -o", "games.pgn"),
        ("annotate @games.pgn --nodes 9 --html", "games.pgn"),
        ("annotate @games.pgn --nodes 9 -o", "games.pgn"),
        ("book build @games.pgn -o", "games.pgn"),
        ("book build @book.bin -o", "book.bin"),
        ("book build @book.txt -o", "book.txt"),
        ("book export @own.book -o", "own.book"),
        ("study null-move --depth 1 --suite @suite.epd --epd", "suite.epd"),
        ("study ordering --depth 1 --suite @suite.epd --html", "suite.epd"),
        ("train @chess.shard -o", "chess.shard"),
        ("train @chess.shard --start @chess.eval --rate 50 -o", "chess.eval"),
        ("annotate @suite.epd --nodes 9 --html", "games.pgn"),
        ("convert @games.pgn -o", "own.book"),
        ("convert @games.pgn -o", "book.txt"),
        ("convert @games.pgn --to epd -o", "book.txt"),
        ("convert @games.pgn --to jsonl -o", "suite.epd"),
        ("book build @book.bin -o", "games.pgn"),
        ("book build @games.pgn --to text -o", "suite.epd"),
        ("book build @games.pgn --to liangyi -o", "book.bin"),
        ("book export @own.book -o", "games.pgn"),
        ("study null-move --depth 1 --sample 1 --epd", "suite.epd"),
        ("study ordering --depth 1 --sample 1 --html", "games.pgn"),
        ("train @chess.shard -o", "games.pgn"),
        ("train @chess.shard -o @new.eval --plot", "games.pgn"),
        ("match self self --nodes 9 --pgn", "own.book"),
        ("match self self --nodes 9 --game chess --learn", "games.pgn"),
    ] {
        let before = fs::read(folder.path(victim)).unwrap();
        let (status, _, errors) = run_in(&folder, &format!("{command} @{victim}"));
        assert!(status == 1 && !errors.is_empty(), "{command}");
        assert!(fs::read(folder.path(victim)).unwrap() == before, "{command}");
    }
    assert_eq!(run_in(&folder, "book build @own.book @games.pgn -o @own.book").0, 0);
}

#[test]
fn an_output_replaces_its_own_kind_an_empty_file_and_with_force_anything() {
    let folder = furnished();
    for command in [
        "convert @games.pgn -o",
        "convert @games.pgn --to epd -o",
        "convert @games.pgn --to jsonl -o",
        "annotate @games.pgn --nodes 9 --json -o",
        "annotate @games.pgn --nodes 9 --html",
        "book build @games.pgn -o",
        "book build @games.pgn --to polyglot -o",
        "book export @own.book -o",
        "study null-move --depth 4 --game chess --zugzwangs --epd",
        "train @chess.shard --linear --epochs 1 -o",
    ] {
        let status = |flags: &str| run_in(&folder, &format!("{command} @out{flags}")).0;
        folder.write("out", "");
        assert_eq!([status(""), status("")], [0, 0], "{command}");
        folder.write("out", "My notes\n");
        assert_eq!([status(""), status(" --force")], [1, 0], "{command}");
    }
}

#[test]
fn a_log_is_not_added_to_a_book_or_to_games() {
    let folder = furnished();
    for name in ["own.book", "book.txt", "games.pgn"] {
        let before = fs::read(folder.path(name)).unwrap();
        assert!(run_in(&folder, &format!("--log @{name}")).2.contains("something else"));
        assert!(fs::read(folder.path(name)).unwrap() == before, "{name}");
    }
}

/// Presses Ctrl-C once the command has shown that it `is_under_way`, and gives its errors.
fn interrupted(
    folder: &Folder,
    command: &str,
    input: &str,
    is_under_way: impl Fn(u32) -> bool,
) -> String {
    let mut program = Command::new(LIANGYI);
    program.args(words(folder, command)).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut process = program.stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = process.stdin.take().unwrap();
    std::io::Write::write_all(&mut stdin, input.as_bytes()).unwrap();
    while !is_under_way(process.id()) {
        assert!(process.try_wait().unwrap().is_none(), "{command}");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("kill").args(["-INT", &process.id().to_string()]).status().unwrap();
    let ended = process.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1), "{command}");
    let names = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.into_iter().any(|name| name.to_string_lossy().starts_with('.')), "{command}");
    String::from_utf8(ended.stderr).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_keeps_what_is_finished_and_says_where() {
    let has_worked = |id: u32| {
        let status = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
        status.split(' ').nth(13).unwrap().parse::<u32>().unwrap() > 100
    };
    let folder = furnished();
    let games = |name: &str| output(&["convert", &folder.path(name), "--to", "jsonl"]);

    // More than the pipe and the reader's buffer hold, so games are written first. Then it is silent.
    let many = "[Event \"e\"]\n\n1. e4 e5 *\n\n".repeat(20_000);
    let errors = interrupted(&folder, "convert - -o @games.pgn", &many, |_| true);
    assert!(errors.contains(&folder.path("games.partial.pgn")), "{errors}");
    assert_eq!(fs::read_to_string(folder.path("games.pgn")).unwrap(), GAMES);
    assert!(games("games.partial.pgn").lines().count() > 1000);

    folder.write("long.pgn", format!("1. f3 e5 2. g4 Nc6 {} *", "Nc3 Nb8 Nb1 Nc6 ".repeat(2000)));
    let command = "annotate @long.pgn --nodes 3000 -o @notes.pgn --html @page.html";
    let errors = interrupted(&folder, command, "", has_worked);
    assert!(errors.contains("notes.pgn") && errors.contains("page.html"), "{errors}");
    assert!(games("notes.pgn").contains("Qh4# was better"));

    folder.write("many.epd", SUITE.repeat(50_000));
    let command =
        "study compare self self,lmr=off --depth 6 --hash 1 --suite @many.epd --html @study.html";
    let has_searched = |id: u32| {
        fs::read_dir(format!("/proc/{id}/task")).unwrap().count() > 2 && {
            std::thread::sleep(std::time::Duration::from_secs(2));
            true
        }
    };
    assert!(interrupted(&folder, command, "", has_searched).contains("study.html"));
    assert!(fs::read_to_string(folder.path("study.html")).unwrap().contains("self,lmr=off"));
}

/// Runs a command under a shell that has first been given these `orders`.
fn run_after(orders: &str, folder: &Folder, command: &str) -> Output {
    let script = format!("{orders}; exec \"$0\" \"$@\"");
    let mut shell = Command::new("bash");
    shell.args(["-c", &script, LIANGYI]).args(words(folder, command)).output().unwrap()
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_what_was_there() {
    let folder = furnished();
    // The system kills a program at the very byte that takes a file over the limit.
    let kill = |kibibytes: u32, command: &str| {
        let ended = run_after(&format!("ulimit -c 0 -f {kibibytes}"), &folder, command);
        assert_eq!(ended.status.code(), None, "{command}");
    };
    for (kibibytes, command, file) in [
        (0, "book learn @games.pgn --book @own.book", "own.book"),
        (9, "train @chess.shard --hidden 32 --epochs 1 -o @chess.eval", "chess.eval"),
    ] {
        let before = fs::read(folder.path(file)).unwrap();
        kill(kibibytes, command);
        assert!(fs::read(folder.path(file)).unwrap() == before, "{command}");
        assert_eq!(run_in(&folder, command).0, 0, "{command}");
    }

    let selfplay = |name: &str| format!("selfplay --nodes 9 --games 30 -o @{name}");
    kill(2, &selfplay("resumed"));
    let [resumed, unbroken] = ["resumed", "unbroken"].map(|name| {
        run_in(&folder, &selfplay(name));
        fs::read(folder.path(&format!("{name}/xiangqi-nodes9-seed1.shard"))).unwrap()
    });
    assert!(resumed == unbroken);

    let play = "match self self --game chess --nodes 9 --max-plies 9 --pgn @games.pgn";
    let games = || run_in(&folder, "convert @games.pgn --to jsonl").1;
    for kibibytes in [1, 4, 7, 10] {
        let before = games();
        kill(kibibytes, play);
        let after_kill = games();
        assert_eq!(run_in(&folder, &format!("{play} --games 2")).0, 0);
        assert!(games().starts_with(&before));
        assert_eq!(games().lines().count(), after_kill.lines().count() + 2, "{kibibytes}");
    }
}

#[test]
fn a_full_disk_leaves_what_was_there() {
    let folder = furnished();
    let on_a_full_disk = |kibibytes: u32, command: &str| {
        let ended = run_after(&format!("trap '' XFSZ; ulimit -f {kibibytes}"), &folder, command);
        assert_eq!(ended.status.code(), Some(1), "{command}");
        assert!(String::from_utf8(ended.stderr).unwrap().contains("too large"), "{command}");
    };
    let count = || fs::read_dir(folder.path("")).unwrap().count();
    folder.write("own.book.lock", "");
    for (command, file) in [
        ("book learn @games.pgn --book @own.book", "own.book"),
        ("train @chess.shard --hidden 32 --epochs 1 -o @chess.eval", "chess.eval"),
        ("convert @games.pgn --force -o @book.txt", "book.txt"),
    ] {
        let before = (fs::read(folder.path(file)).unwrap(), count());
        on_a_full_disk(0, command);
        assert!((fs::read(folder.path(file)).unwrap(), count()) == before, "{command}");
    }

    on_a_full_disk(2, "match self self --game chess --nodes 9 --max-plies 9 --pgn @games.pgn");
    assert!(output(&["convert", &folder.path("games.pgn"), "--to", "jsonl"]).lines().count() > 3);
    on_a_full_disk(4, "selfplay --nodes 9 -o @data");
    let harvest =
        json(&["selfplay", "--nodes", "9", "-o", &folder.path("data"), "--games", "1", "--json"]);
    assert!(harvest["games"].as_u64() > Some(3), "{harvest}");
}

#[test]
fn a_closed_output_ends_every_command_quietly() {
    let folder = furnished();
    for command in [
        "perft --depth 2 --divide",
        "bench --depth 1",
        "judge",
        "suite @suite.epd --depth 1",
        "analyze --depth 1",
        "convert @games.pgn",
        "annotate @games.pgn --nodes 9 --html @page.html",
        "book export @own.book",
        "match self self --nodes 9",
        "study ordering --depth 1 --sample 1",
        "selfplay --games 1 -o @data",
        "train @chess.shard --linear --epochs 1 -o @new.eval",
        "play --computer both --level 0",
    ] {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let mut program = Command::new(LIANGYI);
        let ended =
            program.args(words(&folder, command)).stdin(Stdio::null()).stdout(closed).output();
        assert_eq!(
            ended.map(|ended| (ended.status.code(), ended.stderr)).unwrap(),
            (Some(0), vec![]),
            "{command}"
        );
    }
    assert!(["page.html", "new.eval"].iter().all(|name| fs::exists(folder.path(name)).unwrap()));
}

#[test]
fn a_link_and_a_dash_are_written_through() {
    let folder = furnished();
    std::os::unix::fs::symlink("later.pgn", folder.path("link")).unwrap();
    run_in(&folder, "convert @games.pgn -o @link");
    assert_eq!(
        fs::read_to_string(folder.path("later.pgn")).unwrap(),
        run_in(&folder, "convert @games.pgn -o -").1
    );
}

#[test]
fn a_file_with_no_end_is_refused_by_its_limit() {
    assert!(run(&["convert", "/dev/zero", "--encoding", "utf-8"]).2.contains("at most 64 MiB"));
    assert!(run(&["suite", "/dev/zero"]).2.contains("limit of 256 MiB"));
}
