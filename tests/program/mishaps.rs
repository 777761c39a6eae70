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
        ("convert @games.pgn -o @book.txt", "book.txt"),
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
        "study ordering --depth 1",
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
