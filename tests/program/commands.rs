//! What each command of the protocols does.

use liangyi_core::Notation;
use liangyi_xiangqi::Xiangqi;

use crate::support::{Engine, LIANGYI, field, output, results};

const A_ROOK_UP: &str = "1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
const MATE_IN_ONE: &str = "3k5/5P3/9/9/9/9/9/9/9/4K4 w";
const MATED_IN_ONE: &str = "3k5/9/9/9/9/9/9/9/R8/R3K4 b";

#[test]
fn ucci_scores_count_a_horse_as_a_hundred_and_mate_as_ten_thousand() {
    let mut engine = Engine::speaking("ucci");
    let a_horse_up = "r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
    // A network keeps to the unfitted evaluation's scale only on average.
    for (evaluation, range) in [("unfitted", 85..115), ("network", 50..150)] {
        engine.send(format!("setoption evaluation {evaluation}"));
        let thought = engine.think(&format!("position fen {a_horse_up}\ngo depth 0"));
        assert!(range.contains(&thought.number("score")), "{thought:?}");
        assert_eq!(thought.result(), "nobestmove");
    }
    assert_eq!(
        engine.think(&format!("position fen {MATE_IN_ONE}\ngo depth 4")).number("score"),
        9999
    );
    assert_eq!(
        engine.think(&format!("position fen {MATED_IN_ONE}\ngo depth 4")).number("score"),
        -9998
    );
}

#[test]
fn a_win_by_forfeit_is_not_shown_as_a_mate() {
    let go = "position fen 3k5/9/9/9/c8/9/9/1R7/9/4K4 w moves b2a2 a5b5 a2b2 b5a5 b2a2 a5b5 a2b2\ngo depth 4";
    assert!((9800..9900).contains(&Engine::speaking("ucci").think(go).number("score")));
    assert!(Engine::speaking("uci").think(go).number("cp") > 16_000);
}

#[test]
fn bans_last_until_the_next_position() {
    let mut engine = Engine::speaking("ucci");
    let position = format!("position fen {MATED_IN_ONE}");
    assert_eq!(
        engine.think(&format!("{position}\nbanmoves d9d8\ngo depth 3")).result(),
        "nobestmove"
    );
    assert_eq!(engine.think("go depth 3").result(), "nobestmove");
    assert_eq!(engine.think(&format!("{position}\ngo depth 3")).best_move(), "d9d8");
    assert_ne!(
        engine.think(&format!("position fen {MATE_IN_ONE}\nbanmoves f8e8\ngo depth 3")).best_move(),
        "f8e8"
    );
}

#[test]
fn a_draw_is_accepted_only_when_behind_and_offered_when_the_rules_give_one() {
    let mut engine = Engine::speaking("ucci");
    let mut gesture = |lines: &str| engine.think(lines).result().ends_with(" draw");
    assert!(gesture(&format!("position fen {A_ROOK_UP} b\ngo draw depth 4")));
    assert!(!gesture("go depth 4"));
    assert!(gesture("go ponder depth 4\nponderhit draw"));
    assert!(!gesture(&format!("position fen {A_ROOK_UP} w\ngo draw depth 4")));
    assert!(gesture("position fen 4k4/4a4/9/9/9/9/9/9/9/4K4 w\ngo depth 4"));
}

#[test]
fn it_resigns_to_a_mate_only_in_a_timed_game_under_ucci() {
    let mut engine = Engine::speaking("ucci");
    let timed = format!("position fen {MATED_IN_ONE}\ngo time 60000");
    assert!(engine.think(&timed).result().ends_with(" resign"));
    assert!(!engine.think("go depth 5").result().contains("resign"));
    assert!(!engine.think(&format!("setoption resign false\n{timed}")).result().contains("resign"));
    assert!(!Engine::speaking("uci").think(&timed).result().contains("resign"));
}

#[test]
fn it_moves_even_after_the_rules_have_ended_the_game() {
    let moves = "b0c2 b9c7 c2b0 c7b9 ".repeat(40);
    Engine::speaking("ucci")
        .think(&format!("position startpos moves {moves}\ngo depth 5"))
        .assert_legal(Xiangqi::START_FEN, &moves, false);
}

#[test]
fn a_move_limit_that_is_far_off_or_past_casts_no_shadow() {
    let mut engine = Engine::speaking("ucci");
    let mut think = |plies: u32| {
        engine.think(&format!(
            "position fen 2bakab2/9/9/9/9/9/9/9/R7R/3K5 w - - {plies} 80\ngo depth 4"
        ))
    };
    for later in [0, 104] {
        think(96);
        let thought = think(later);
        assert!(
            thought.number("score") > 300 && !thought.result().ends_with("draw"),
            "{thought:?}"
        );
    }
}

#[test]
fn a_change_of_variant_keeps_a_position_of_that_game_and_a_refusal() {
    for (fen, result) in [(MATE_IN_ONE, "bestmove f8e8"), ("junk", "bestmove (none)")] {
        let lines =
            format!("position fen {fen}\nsetoption name UCI_Variant value xiangqi\ngo depth 3");
        assert_eq!(Engine::speaking("uci").think(&lines).result(), result);
    }
}

#[test]
fn probe_shows_what_the_table_holds() {
    let mut engine = Engine::speaking("ucci");
    assert_eq!(engine.replies("probe startpos"), ["pophash"]);
    let thought = engine.think("setoption lmr off\nposition startpos\ngo depth 6");
    let (best, score) = (thought.best_move(), thought.number("score"));
    assert_eq!(
        engine.replies("probe startpos"),
        [format!("pophash bestmove {best} lowerbound {score} depth 6 upperbound {score} depth 6")]
    );
    assert_eq!(engine.replies("setoption newgame\nprobe startpos"), ["pophash"]);

    engine.ask("go infinite", "info depth 3");
    assert_eq!(results(&engine.ask("probe startpos", "pophash bestmove")), [""; 0]);
}

#[test]
fn go_mate_stops_at_the_mate_and_ends_without_one() {
    let mut engine = Engine::speaking("uci");
    let thought = engine.think("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\ngo mate 2");
    assert_eq!((thought.best_move(), thought.number("mate")), ("a1a6", 2));
    assert!(thought.number("depth") <= 4, "nothing is pruned in so short a problem");
    assert!(engine.think("position startpos\ngo mate 1").info().contains(" score cp "));
}

#[test]
fn the_customary_commands() {
    let mut engine = Engine::speaking("uci");
    assert_eq!(
        engine.send("position startpos moves E2E4").fen(),
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    );
    assert!(engine.replies("d").contains(&" 4  . . . . P . . .".into()));
    assert!(
        engine.replies(format!("position fen {A_ROOK_UP} b\neval"))[0].starts_with("Evaluation: -")
    );

    let perft = engine.replies("position startpos\ngo perft 3");
    assert!(perft.contains(&"e2e4: 600".into()));
    assert_eq!(perft.last().unwrap(), "Nodes searched: 8902");
    let nodes = |text: &str| text.lines().last().unwrap().split(' ').next().unwrap().to_string();
    assert_eq!(
        nodes(&engine.replies("setoption Threads 2\nbench 5").join("\n")),
        nodes(&output(&["bench", "--depth", "5"]))
    );
}

#[test]
fn a_piped_file_is_worked_through_in_order() {
    let mut engine = Engine::start(LIANGYI, &[]);
    let lines = engine
        .send("ucci\ngo depth 7\nuci\nposition startpos\ngo depth 8\ngo perft 2\ngo infinite")
        .finish();
    let ends: Vec<usize> =
        (0..lines.len()).filter(|&index| lines[index].starts_with("bestmove")).collect();
    assert_eq!(ends.len(), 3);
    assert_eq!(
        [field(&lines[ends[0] - 1], "depth"), field(&lines[ends[1] - 1], "depth")],
        ["7", "8"]
    );
    assert!(
        lines[ends[0]..ends[1]].contains(&"uciok".into())
            && lines[ends[1]..ends[2]].contains(&"Nodes searched: 400".into())
    );
}
