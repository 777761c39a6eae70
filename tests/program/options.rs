//! Each declared option does what it says.

use std::collections::HashSet;

use crate::support::{Engine, field};

fn nodes_with(options: &str) -> i64 {
    Engine::speaking("ucci").think(&format!("{options}\ngo depth 6")).number("nodes")
}

#[test]
fn less_pruning_searches_more() {
    assert!(
        ["large", "medium", "small", "none"]
            .map(|level| nodes_with(&format!("setoption pruning {level}")))
            .is_sorted_by(|less, more| less < more)
    );
}

#[test]
fn the_null_move_options_and_the_switches_reach_the_search() {
    let options = [
        "nullmove on",
        "NullMove 0",
        "nullguard material",
        "nullreduction r1",
        "nullverify verified",
        "lmr off",
        "quiescenceplies 1",
    ];
    let trees: HashSet<i64> =
        options.iter().map(|option| nodes_with(&format!("setoption {option}"))).collect();
    assert_eq!(trees.len(), options.len());
}

#[test]
fn one_option_at_its_default_does_not_undo_another() {
    assert_eq!(
        nodes_with("setoption nullmove false\nsetoption pruning large"),
        nodes_with("setoption nullmove false")
    );
    assert_eq!(
        nodes_with("setoption pruning none\nsetoption nullmove true"),
        nodes_with("setoption pruning none")
    );

    let mut engine = Engine::speaking("uci");
    engine.think("position startpos moves e2e4\ngo depth 5");
    let before = (engine.fen(), engine.replies("probe startpos moves e2e4"));
    engine.send("setoption name UCI_Variant value chess\nsetoption name Hash value 32\nsetoption name Hash value 0\nsetoption name Rules value asian");
    assert_eq!((engine.fen(), engine.replies("probe startpos moves e2e4")), before);
}

#[test]
fn a_smaller_hash_table_fills_sooner() {
    let fullness = |megabytes| {
        Engine::speaking("uci")
            .think(&format!("setoption name Hash value {megabytes}\ngo nodes 100000"))
            .number("hashfull")
    };
    assert!(fullness(1) > 4 * fullness(16));
}

#[test]
fn the_rule_options_change_the_rulings_of_the_search() {
    // Red has chased on every move while Black checked on some: a loss only by the Asian rules.
    let chase = "position fen 3akr3/n3a4/4b4/9/P1b6/9/1n7/4B4/3RA4/2BAK4 w moves d1d3 b3c1 d3d1 c1b3 d1d3 b3c1 d3d1";
    let score = |options: &str, position: &str| {
        Engine::speaking("ucci")
            .think(&format!("{position}\n{options}\ngo depth 4"))
            .number("score")
    };
    assert!(score("", chase) > 9800 && score("setoption rules computer", chase) < 1000);

    let late = "position fen 3aka3/9/9/9/9/9/9/9/9/RR1K5 b - - 98 90";
    assert_eq!(score("", late), 0);
    assert!(
        score("setoption rules computer", late) < -200
            && score("setoption nocapturelimit 150", late) < -200
    );
}

#[test]
fn debug_tells_what_was_understood() {
    let mut engine = Engine::speaking("ucci");
    let thought = engine.think("setoption debug true\nsetoption usemillisec false\nsetoption moveoverhead 99999\ngo time 90 increment 2 depth 1");
    assert!(
        ["rnbakabnr/9", "remaining: 90s", "increment: 2s", "overhead: 10s"]
            .iter()
            .all(|part| thought.0[0].contains(part)),
        "{thought:?}"
    );
    assert!(
        engine.think("setoption usemillisec true\ngo time 90 depth 1").0[0]
            .contains("remaining: 90ms")
    );
    assert_eq!(field(&engine.think("debug off\ngo depth 1").0[0], "depth"), "1");
}
