//! `match`, against this engine and against opponents that misbehave.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, LIANGYI, LIANGYI_XIANGQI, json, output, run};

fn play(first: &str, second: &str, arguments: &str, more: &[&str]) -> Value {
    json(
        &[
            &["match", first, second, "--json"],
            &arguments.split(' ').collect::<Vec<&str>>()[..],
            more,
        ]
        .concat(),
    )
}

fn tags<'a>(pgn: &'a str, name: &str) -> Vec<&'a str> {
    pgn.lines()
        .filter_map(|line| line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]"))
        .collect()
}

/// The same engine plays each opening to the same end with either colour, so any fault of a
/// protocol's client shows as a pair that is not level.
#[test]
fn one_engine_is_level_with_itself_under_every_protocol() {
    for (game, opponent) in [
        ("xiangqi", "self".into()),
        ("xiangqi", format!("ucci:{LIANGYI}")),
        ("xiangqi", format!("uci:{LIANGYI}")),
        ("xiangqi", format!("uci:{LIANGYI_XIANGQI}")),
        ("chess", format!("uci:{LIANGYI}")),
    ] {
        let result = play("self", &opponent, "--games 4 --nodes 300 --game", &[game]);
        assert_eq!(
            json!([result["pairs"], result["forfeits"], result["elo"]]),
            json!([[0, 0, 2, 0, 0], [0, 0], 0.0]),
            "{opponent}"
        );
    }
}

#[test]
fn the_stronger_setting_wins_and_the_sprt_stops_early() {
    let result = play("self", "self,quiescence=off", "--depth 2 --game chess --sprt 0,200", &[]);
    assert!(
        result["elo_low"].as_f64() > Some(0.0) && result["games"].as_u64() < Some(100),
        "{result}"
    );
    assert_eq!(result["sprt"]["decision"], "H1");
    assert_eq!(
        play("self,quiescence=off", "self", "--depth 2 --game chess --sprt -50,50,0.1,0.1", &[])["sprt"]
            ["decision"],
        "H0"
    );
}

#[test]
fn openings_are_paired_and_follow_the_seed_and_games_are_added_to_the_file() {
    let folder = Folder::new();
    let file = folder.write("games.pgn", "% earlier\n");
    for seed in ["1", "1", "2"] {
        play(
            "self",
            "self,lmr=off",
            "--games 4 --nodes 50 --max-plies 2 --jobs 1 --seed",
            &[seed, "--pgn", &file],
        );
    }
    let pgn = fs::read_to_string(file).unwrap();
    let fens = tags(&pgn, "FEN");
    assert!(pgn.starts_with("% earlier\n") && fens.len() == 12);
    assert!(
        fens[0] == fens[1]
            && fens[1] != fens[2]
            && fens[..4] == fens[4..8]
            && !fens[8..].contains(&fens[0])
    );
    assert_eq!(tags(&pgn, "Red")[..2], ["self", "self,lmr=off"]);
    assert_eq!(tags(&pgn, "Termination"), ["adjudicated for its length"; 12]);
}

#[test]
fn openings_from_a_file_show_the_game_and_scores_adjudicate() {
    let folder = Folder::new();
    let file =
        folder.write("openings.epd", "4k3/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GA - 0 1\n".repeat(2));
    let text = output(&[
        "match",
        "self",
        &format!("uci:{LIANGYI}"),
        "--games",
        "3",
        "--depth",
        "3",
        "--openings",
        &file,
        "--win-score",
        "500",
    ]);
    assert_eq!(text.matches("1-0 (adjudicated by the scores)").count(), 3, "{text}");
    assert!(text.lines().last().unwrap().starts_with("+2 =0 -1"));
}

#[test]
fn with_pondering_there_are_hits_and_misses_under_both_protocols() {
    let folder = Folder::new();
    let logs = [folder.path("ucci.log"), folder.path("uci.log")];
    let players = [
        format!("ucci:{LIANGYI},logfile={}", logs[0]),
        format!("uci:{LIANGYI},LogFile={}", logs[1]),
    ];
    let result = play(
        &players[0],
        &players[1],
        "--games 2 --tc 10/600+1 --depth 4 --ponder --max-plies 60",
        &[],
    );
    assert_eq!(result["forfeits"], json!([0, 0]));
    for (log, clock) in
        logs.iter().zip(["time 600000 movestogo 10 opptime", "wtime 600000 winc 1000 btime"])
    {
        let log = fs::read_to_string(log).unwrap();
        assert!(
            ["<< go ponder", "<< ponderhit", clock].iter().all(|part| log.contains(part))
                && log.matches("<< stop").count() > 2
        );
    }
}

#[test]
fn an_option_that_an_outside_engine_does_not_declare_is_pointed_out_once() {
    let player = format!("uci:{LIANGYI},hash=1,Treads=2");
    let (status, _, errors) = run(&["match", "self", &player, "--games", "4", "--nodes", "9"]);
    assert_eq!((status, errors.lines().count()), (0, 1), "{errors}");
    assert!(errors.contains("no option 'Treads'"), "{errors}");
}

#[test]
fn a_match_that_cannot_start_says_why() {
    let folder = Folder::new();
    let drawn = folder.write("drawn.epd", "7k/8/8/8/8/8/8/K7 w");
    for (arguments, status, reason) in [
        (&["self", "uci:/no/such/engine"][..], 1, "cannot start /no/such/engine"),
        (&["self", "self,colour=red"], 1, "no option 'colour'"),
        (&["self", "self", "--pgn", "/no/such/games.pgn"], 1, "cannot write"),
        (&["self", "self", "--openings", &drawn], 1, "already over"),
        (&["self", "stockfish"], 2, "uci:COMMAND"),
        (&["self", "self", "--tc", "fast"], 2, "5+0.05"),
        (&["self", "self", "--sprt", "5,0"], 2, "below the second"),
    ] {
        assert!(
            matches!(run(&[&["match"], arguments].concat()), (found, _, errors) if found == status && errors.contains(reason)),
            "{arguments:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn an_opponent_that_misbehaves_loses_and_the_match_goes_on() {
    let folder = Folder::new();
    for (on_go, limit, reason) in [
        ("exit 1", "--nodes 99", "crash"),
        ("echo bestmove a0a9", "--nodes 99", "illegal move a0a9"),
        ("printf 'bestmove \\377]\"\\n'", "--nodes 99", "illegal move"),
        ("echo nobestmove", "--nodes 99", "illegal move (none)"),
        (":", "--nodes 99 --timeout 1", "hang"),
        ("exec yes info", "--nodes 99 --tc 0.5", "time"),
    ] {
        let script = format!(
            "while read line; do case $line in ucci) echo ucciok;; isready) echo readyok;; go*) {on_go};; esac; done"
        );
        let (opponent, file) = (
            format!("ucci:sh {}", folder.write("engine.sh", script)),
            folder.write("games.pgn", ""),
        );
        let result = play("self", &opponent, limit, &["--games", "2", "--pgn", &file]);
        assert_eq!(json!([result["wins"], result["forfeits"]]), json!([2, [0, 2]]), "{on_go}");
        assert!(
            tags(&fs::read_to_string(file).unwrap(), "Termination")
                .iter()
                .all(|found| found.starts_with(reason)),
            "{on_go}"
        );
    }
    assert_eq!(play("uci:true", "self", "--nodes 99 --games 2", &[])["losses"], 2);
}

#[test]
#[cfg(unix)]
fn an_engine_behind_a_script_does_not_outlive_its_game() {
    let folder = Folder::new();
    let mark = folder.path("survived");
    let script = folder.write(
        "engine.sh",
        format!("(sleep 1; touch {mark}) &\necho uciok; echo readyok; echo bestmove a0a9; wait"),
    );
    assert_eq!(play(&format!("uci:sh {script}"), "self", "--nodes 9 --games 1", &[])["losses"], 1);
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert!(!fs::exists(mark).unwrap());
}

#[test]
#[cfg(unix)]
fn a_failure_in_mid_match_still_gives_the_standing() {
    let folder = Folder::new();
    let script = folder.write("engine.sh", "#!/bin/sh\nrm \"$0\"");
    assert!(std::process::Command::new("chmod").args(["+x", &script]).status().unwrap().success());
    let (status, out, errors) =
        run(&["match", "self", &format!("uci:{script}"), "--jobs", "1", "--json"]);
    assert!(
        status == 1 && errors.contains("cannot start") && out.contains("\"wins\":1"),
        "{out} {errors}"
    );
}

#[test]
#[cfg(unix)]
fn an_interrupt_keeps_what_was_played() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let file = folder.path("games.pgn");
    let arguments = [
        "match",
        "self",
        &format!("ucci:{LIANGYI}"),
        "--games",
        "100000",
        "--nodes",
        "300",
        "--pgn",
        &file,
    ];
    let mut process = Command::new(LIANGYI)
        .args(arguments)
        .stdout(Stdio::piped())
        .process_group(0)
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.nth(2);
    // A terminal sends it to the whole group.
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT -{}", process.id())])
            .status()
            .unwrap()
            .success()
    );
    let rest = lines.collect::<Vec<String>>().join("\n");
    assert!(process.wait().unwrap().success());
    let saved = tags(&fs::read_to_string(file).unwrap(), "Result").len();
    assert!(
        saved >= 3 && rest.contains(&format!(" {saved} games, interrupted, forfeits 0 and 0")),
        "{rest}"
    );
}

#[test]
fn games_that_could_only_repeat_are_not_counted_unasked() {
    let folder = Folder::new();
    let file = folder.write("one.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w");
    assert_eq!(play("self", "self", "--nodes 99 --sprt 0,5 --openings", &[&file])["games"], 2);
    let arguments = ["match", "self", "self", "--nodes", "99", "--games", "4", "--openings", &file];
    assert!(run(&arguments).2.contains("after number 2"));
}

#[test]
#[cfg(unix)]
fn a_player_keeps_its_network_when_the_file_goes_and_a_forfeit_teaches_nothing() {
    let folder = Folder::new();
    let (pgn, book) = (folder.path("games.pgn"), folder.path("book"));
    let first_moves = |command: &str| {
        let model = folder.write("model", include_bytes!("../fixtures/chess.eval"));
        let script = format!(
            "{command} {model}; while read line; do case $line in uci) echo uciok;; isready) echo readyok;; go*) exit;; esac; done"
        );
        let opponent = format!("uci:sh {}", folder.write("engine.sh", script));
        folder.write("games.pgn", "");
        let arguments = "--game chess --games 4 --depth 2 --jobs 1 --pgn";
        play(&format!("self,evalfile={model}"), &opponent, arguments, &[&pgn, "--learn", &book]);
        fs::read_to_string(&pgn)
            .unwrap()
            .split('{')
            .skip(1)
            .map(|rest| rest[..5].to_string())
            .collect::<Vec<String>>()
    };
    assert!(first_moves("true").len() == 2 && first_moves("rm -f") == first_moves("true"));
    assert!(!fs::exists(book).unwrap());
}
