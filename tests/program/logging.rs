//! The log file.

use std::fs;

use crate::support::{Engine, LIANGYI};

#[test]
fn the_log_has_each_line_in_and_out_with_its_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.log");
    let mut engine = Engine::start(LIANGYI, &["--log", path.to_str().unwrap()]);
    let said = engine.send("ucci\nsetoption logfile <empty>\ngo time 200").finish();
    let log = fs::read_to_string(&path).unwrap();
    let marked = |mark| {
        log.lines().filter_map(move |line| Some(line.split_once(mark)?.1)).collect::<Vec<&str>>()
    };
    assert_eq!(marked(" >> "), said);
    assert_eq!(marked(" << "), ["ucci", "setoption logfile <empty>", "go time 200"]);
    assert!(
        log.lines().all(|line| line.starts_with("20") && line.contains('T'))
            && !log.contains("soft limit")
    );
}

#[test]
fn the_option_opens_a_log_and_debug_level_adds_the_time_decisions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("象棋 log.txt");
    let mut engine = Engine::speaking("ucci");
    engine.send(format!("setoption loglevel debug\nsetoption logfile {}", path.display()));
    engine.think("go time 22020 depth 1");
    engine.think("setoption ponder true\ngo time 22020 depth 1");
    engine.send("setoption logfile <empty>").ask("isready", "readyok");
    let log = fs::read_to_string(&path).unwrap();
    let budgets: Vec<&str> =
        log.lines().filter_map(|line| Some(line.split_once("time: soft limit")?.1)).collect();
    assert!(budgets.len() == 2 && budgets[0] != budgets[1] && !log.contains("readyok"), "{log}");
}

#[test]
fn a_path_in_gbk_finds_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("象棋")).unwrap();
    let start = format!("setoption logfile {}/", folder.path().display());
    let line = [start.as_bytes(), b"\xCF\xF3\xC6\xE5/game.log"].concat();
    assert_eq!(Engine::speaking("ucci").replies(line), [""; 0]);
    assert!(folder.path().join("象棋/game.log").exists());
}

#[test]
fn a_log_that_cannot_be_written_does_not_stop_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut paths = vec![folder.path().join("missing/game.log").to_str().unwrap().to_string()];
    paths.extend(cfg!(target_os = "linux").then(|| "/dev/full".into()));
    for path in paths {
        assert!(
            Engine::start(LIANGYI, &["--log", &path])
                .think("uci\ngo depth 2")
                .result()
                .starts_with("bestmove ")
        );
        let thought = Engine::speaking("uci")
            .think(&format!("setoption name LogFile value {path}\ngo depth 2"));
        assert_eq!(
            thought.0.iter().filter(|line| line.contains("cannot write the log")).count(),
            1,
            "{thought:?}"
        );
    }
}
