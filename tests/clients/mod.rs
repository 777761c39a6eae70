//! Other people's programs, driving ours and reading its files. `.ci/run` installs them.

use std::process::Command;

use serde_json::Value;

use crate::corpus::path;
use crate::support::{Folder, LIANGYI, LIANGYI_XIANGQI, output};

fn python(script: &str, arguments: &[&str]) {
    let script = format!("{}/tests/clients/{script}", env!("CARGO_MANIFEST_DIR"));
    let python = std::env::var("LIANGYI_PYTHON").unwrap_or("python3".into());
    let result = Command::new(python).arg(script).args(arguments).output().unwrap();
    assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));
}

#[test]
#[ignore = "needs python-chess and LIANGYI_CORPUS"]
fn python_chess_drives_both_protocols() {
    python("drive.py", &[LIANGYI, &path("syzygy")]);
}

#[test]
#[ignore = "needs python-chess, cchess and LIANGYI_CORPUS"]
fn python_chess_and_cchess_read_what_we_write() {
    python("read.py", &[LIANGYI, &path("games")]);
}

#[test]
#[ignore = "needs cchess and LIANGYI_CORPUS"]
fn cchess_reads_our_xqf_and_reads_ccbridge_as_we_do() {
    python("xqf.py", &[LIANGYI, &path("games"), &path("ccbridge")]);
}

#[test]
#[ignore = "needs xboard, uci2wb and xvfb"]
fn xboard_plays_whole_games_natively_and_through_uci2wb() {
    let adapted = [format!("uci2wb {LIANGYI}"), format!("uci2wb -x {LIANGYI_XIANGQI}")];
    for (variant, adapted) in ["normal", "xiangqi"].into_iter().zip(adapted) {
        let folder = Folder::new();
        let pgn = folder.path("games.pgn");
        let flags = "-a timeout -s KILL 90 xboard -noGUI -xexit -saveSettingsOnExit false -xponder -autoCallFlag true \
                     -matchPause 100 -soundProgram true -mg 2 -tc 1 -inc 1";
        let players = [
            "-fcp",
            LIANGYI,
            "-scp",
            &adapted,
            "-secondOptions",
            "nullmove=0",
            "-depth",
            "4",
            "-variant",
            variant,
            "-sgf",
            &pgn,
        ];
        let search_path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
        let result = Command::new("xvfb-run")
            .args(flags.split_whitespace())
            .args(players)
            .env("PATH", search_path)
            .output()
            .unwrap();
        assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));

        let (text, lines) =
            (std::fs::read_to_string(&pgn).unwrap(), output(&["convert", &pgn, "--to", "jsonl"]));
        let games: Vec<Value> =
            lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(
            games.len() == 2
                && games.iter().all(|game| game["result"] != "*" && game["moves"][15].is_string()),
            "{text}"
        );
        let faults = ["forfeit", "false", "illegal", "on time", "exited"];
        assert!(faults.iter().all(|fault| !text.to_lowercase().contains(fault)), "{text}");
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "needs qemu-user"]
fn a_processor_without_avx2_searches_the_same_tree() {
    let bench = ["bench", "--depth", "5"];
    let emulated = Command::new("qemu-x86_64")
        .args(["-cpu", "Nehalem", LIANGYI])
        .args(bench)
        .output()
        .unwrap();
    let counts = |text: &str| text.rsplit_once(" nodes ").unwrap().0.to_string();
    assert_eq!(counts(&String::from_utf8_lossy(&emulated.stdout)), counts(&output(&bench)));
}

#[test]
#[ignore = "needs Chromium and Playwright"]
fn the_page_of_a_tree_unfolds_in_a_browser() {
    let folder = Folder::new();
    output(&["study", "tree", "--game", "chess", "--html", &folder.path("tree.html")]);
    python("unfold.py", &[&folder.path("tree.html")]);
}
