//! Each Xiangqi GUI's way of speaking, and what it needs to hear.

use crate::support::{Engine, LIANGYI, LIANGYI_XIANGQI, XIANGQI_BOARD, field, results};

fn start_fen() -> String {
    format!("{XIANGQI_BOARD} w - - 0 1")
}

/// Sends every declared default back, as GUIs with a settings dialog do.
fn echo_defaults(engine: &mut Engine, handshake: &[String]) {
    for line in handshake.iter().filter(|line| line.contains(" default ")) {
        let (name, value) = (
            line.strip_prefix("option ").unwrap().split(" type ").next().unwrap(),
            field(line, "default"),
        );
        let keyword = if name.starts_with("name ") { " value" } else { "" };
        assert_eq!(engine.replies(format!("setoption {name}{keyword} {value}")), [""; 0], "{line}");
    }
}

#[test]
fn xqwizard() {
    let mut engine = Engine::start(LIANGYI, &[]);
    let handshake = engine.ask("ucci", "ucciok");
    assert!(handshake.iter().any(|line| line.starts_with("option usemillisec ")));
    assert_eq!(handshake.last().unwrap(), "ucciok");
    for option in [
        "guiname XQWizard",
        "promotion false",
        "usebook true",
        "useegtb true",
        "hashsize 0",
        "threads 0",
        "idle none",
        "randomness none",
        "style normal",
        "newgame",
        "ponder true",
        "repetition asianrule",
        "drawmoves 50",
    ] {
        assert_eq!(engine.replies(format!("setoption {option}")), [""; 0], "{option}");
    }
    assert!(
        engine.replies(r"setoption bookfiles C:\Program Files\BOOK.DAT")[0]
            .starts_with("info message cannot read")
    );
    let thought = engine.think("position startpos moves h2e2\nbanmoves h9g7\ngo nodes 216");
    thought.assert_legal(&start_fen(), "h2e2", false);
    assert_ne!(thought.best_move(), "h9g7");
    assert!(
        thought.number("score").abs() < 100 && thought.line().split(' ').all(|mv| mv.len() == 4)
    );

    engine.ask("go ponder depth 3", "info depth 3");
    engine.think("ponderhit draw").assert_legal(&start_fen(), "h2e2", false);
    engine.ask(&format!("position fen {}\ngo infinite", start_fen()), "info depth 4");
    engine.think("stop").assert_legal(&start_fen(), "", false);
}

#[test]
fn ucci_league() {
    let mut engine = Engine::start(LIANGYI, &[]);
    engine.ask("ucci\r", "ucciok");
    engine.send("setoption promotion false\r\nsetoption ponder false\r\nsetoption newgame\r\nsetoption usemillisec true\r");
    let position = format!("position fen {} moves h2e2 h9g7\r", start_fen());
    engine
        .think(&format!("{position}\ngo time 900 increment 0 opptime 900 oppincrement 0\r"))
        .assert_legal(&start_fen(), "h2e2 h9g7", false);
    // The flag fell as the move went out. An answer to this `stop` would resign the next move.
    engine.send("stop\r");
    let thought = engine
        .think(&format!("{position}\ngo draw time 900 movestogo 20 opptime 900 oppmovestogo 20\r"));
    thought.assert_legal(&start_fen(), "h2e2 h9g7", false);
    assert_eq!(engine.send("quit\r").finish(), ["bye"]);
}

#[test]
fn tchess() {
    for program in [LIANGYI, LIANGYI_XIANGQI] {
        let mut engine = Engine::start(program, &[]);
        let position = format!("position fen {} moves b0c2", start_fen());
        for protocol in ["uci", "ucci"] {
            let handshake = engine.ask(protocol, &format!("{protocol}ok"));
            for line in handshake.iter().filter(|line| line.starts_with("option ")) {
                assert!(
                    ["name", "type", "default"].iter().all(|word| line.matches(word).count() <= 1),
                    "{line}"
                );
                assert!(!line.trim_end().ends_with("default"), "{line}");
            }
            echo_defaults(&mut engine, &handshake);
            assert_eq!(engine.replies("setoption Threads 2\nsetoption Hash 8"), [""; 0]);
            for limit in ["depth 4", "movetime 30"] {
                let idle_stop = if protocol == "uci" { "stop\n" } else { "" };
                let thought = engine.think(&format!("{idle_stop}{position}\ngo {limit}"));
                thought.assert_legal(&start_fen(), "b0c2", false);
                assert!(
                    [" nps ", " time ", " score "].iter().all(|word| thought.info().contains(word))
                );
            }
        }
    }
}

#[test]
fn cyclone_dialect_with_no_position_keyword() {
    for program in [LIANGYI, LIANGYI_XIANGQI] {
        let mut engine = Engine::start(program, &[]);
        engine.ask("uci", "uciok");
        for start in ["startpos".into(), format!("fen {}", start_fen())] {
            engine.think(&format!("{start} moves h2e2\ngo depth 4")).assert_legal(
                &start_fen(),
                "h2e2",
                false,
            );
        }
    }
}

#[test]
fn uci2wb_as_ucci() {
    let mut engine = Engine::start(LIANGYI, &[]);
    let handshake = engine.ask("ucci", "ucciok");
    assert!(handshake.contains(&"option usemillisec type check default true".into()));
    assert!(
        handshake
            .iter()
            .filter(|line| line.contains(" combo "))
            .all(|line| line.contains(" combo default "))
    );
    let fen = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RHEAKAEHR b 0 1";
    let thought = engine.think(&format!(
        "setoption ponder 0\nposition fen {fen} moves\ngo time 3000000 increment 0 depth 3"
    ));
    thought.assert_legal(fen, "", false);
    assert_eq!(thought.number("depth"), 3);
    engine.think("go time 300000000 movetime 20").assert_legal(fen, "", false);
}

#[test]
fn uci2wb_as_uci_sets_the_variant_and_still_counts_from_zero() {
    let mut engine = Engine::speaking("uci");
    engine.send("setoption name UCI_Variant value xiangqi");
    for moves in ["", "a3a4"] {
        let thought = engine.think(&format!("fen {XIANGQI_BOARD} r moves {moves}\ngo depth 5"));
        thought.assert_legal(&start_fen(), moves, false);
    }
}

#[test]
fn sylvan() {
    let mut engine = Engine::speaking("ucci");
    let fen = format!("fen {} moves h2e2", start_fen());
    for go in ["go wtime 500 btime 500 winc 10 binc 10", "go time 300"] {
        let thought = engine.think(&format!("newgame\nposition {fen}\n{fen}\n{go}"));
        thought.assert_legal(&start_fen(), "h2e2", false);
        assert!(thought.0.iter().all(|line| !line.starts_with("info message")));
    }
}

#[test]
fn fairyground_in_its_three_modes() {
    let variant = "setoption name UCI_Variant value xiangqi";
    Engine::speaking("uci")
        .think(&format!("{variant}\nposition startpos\ngo depth 5"))
        .assert_legal(&start_fen(), "", true);

    let mut cyclone = Engine::start(LIANGYI_XIANGQI, &[]);
    assert!(cyclone.ask("uci", "uciok").iter().all(|line| !line.contains("UCI_Variant")));
    cyclone.think("position startpos\ngo depth 5").assert_legal(&start_fen(), "", false);

    let go = "go time 500 increment 10 oppotime 500 oppoincrement 10";
    let thought = Engine::speaking("ucci").think(&format!("uccinewgame\nposition startpos\n{go}"));
    thought.assert_legal(&start_fen(), "", false);
    assert!(thought.0.iter().all(|line| !line.starts_with("info message")));
}

#[test]
fn clients_of_fairy_stockfish_count_from_one() {
    let mut engine = Engine::start(LIANGYI, &[]);
    let handshake = engine.ask("uci", "uciok");
    assert!(handshake.contains(
        &"option name UCI_Variant type combo default chess var chess var xiangqi".into()
    ));
    engine.send("setoption name UCI_Variant value xiangqi\nsetoption name Skill Level value 20");
    let thought = engine.think(
        "position startpos moves h3e3 h10g8\ngo movetime 100 depth 6 wtime 60000 btime 60000",
    );
    thought.assert_legal(&start_fen(), "h3e3 h10g8", true);
}

#[test]
fn python_chinese_chess() {
    let mut engine = Engine::start(LIANGYI_XIANGQI, &[]);
    let handshake = engine.ask("uci", "uciok");
    assert!(["Hash", "Threads", "MultiPV"].iter().all(|name| {
        handshake.iter().any(|line| line.starts_with(&format!("option name {name} ")))
    }));
    engine.think("ucinewgame\nposition startpos moves h2e2\ngo depth 4").assert_legal(
        &start_fen(),
        "h2e2",
        false,
    );
}

#[test]
fn cchess() {
    let mut engine = Engine::start(LIANGYI, &[]);
    engine.ask("ucci\r\r", "ucciok");
    let thought = engine.think(&format!(
        "setoption name MultiPV value 2\r\r\nposition fen {XIANGQI_BOARD} w\r\r\ngo depth 4\r\r"
    ));
    assert_eq!(thought.number("multipv"), 2);
    assert!(
        thought
            .0
            .iter()
            .rev()
            .skip(1)
            .all(|line| line.starts_with("info depth ") && !field(line, "pv").is_empty())
    );
}

#[test]
fn chessroad() {
    let mut engine = Engine::speaking("ucci");
    engine.send("setoption bookfiles /data/user/0/app/book.dat");
    engine.send(format!("position fen {}\ngo time 5000", start_fen()));
    engine.send("position fen 4k4/9/9/9/9/9/9/9/2p1p4/3K5 w - - 0 1\ngo time 5000");
    let lines = engine.finish();
    assert!(
        matches!(results(&lines)[..], [first, "nobestmove"] if first.starts_with("bestmove ")),
        "{lines:?}"
    );
}

#[test]
fn the_moves_settle_the_numbering_unless_it_is_forced() {
    let mut engine = Engine::speaking("uci");
    let position = format!("position fen {} moves", start_fen());
    engine.think(&format!("{position} h3e3 h10g8\ngo depth 5")).assert_legal(
        &start_fen(),
        "h3e3 h10g8",
        true,
    );
    engine.send("setoption name UCI_Variant value xiangqi");
    engine.think(&format!("{position} h2e2 h9g7\ngo depth 5")).assert_legal(
        &start_fen(),
        "h2e2 h9g7",
        false,
    );
    engine.send("setoption name Ranks value 0-9");
    engine.think(&format!("{position}\ngo depth 5")).assert_legal(&start_fen(), "", false);
    assert_eq!(
        engine.think(&format!("{position} h3e3 h10g8\ngo depth 5")).result(),
        "bestmove (none)"
    );
    engine.send("ucci\nsetoption ranks 1-10");
    engine.think("startpos moves h3e3\ngo depth 5").assert_legal(&start_fen(), "h3e3", true);
}
