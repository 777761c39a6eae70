//! The XBoard protocol.

use crate::support::{Engine, Folder, LIANGYI, field, json};

fn start() -> Engine {
    let mut engine = Engine::start(LIANGYI, &[]);
    let features = engine.ask("xboard\nprotover 2", "feature done=1").join(" ");
    for feature in
        ["variants=\"normal,xiangqi\"", "setboard=1", "ping=1", "SkillLevel -spin 20 0 20"]
    {
        assert!(features.contains(feature), "{features}");
    }
    engine
}

/// All that is said to `lines` before the answer to a `ping` after them.
fn replies(engine: &mut Engine, lines: &str) -> Vec<String> {
    let mut replies = engine.ask(&format!("{lines}\nping 7"), "pong 7");
    replies.pop();
    replies
}

#[test]
fn the_engine_answers_moves_on_its_own_turn_only() {
    let mut engine = start();
    assert!(
        replies(
            &mut engine,
            "new\nrandom\nlevel 40 0:30 0.1\nsd 3\ntime 3000\notim 3000\nusermove e2e4"
        )[0]
        .starts_with("move ")
    );
    assert!(replies(&mut engine, "force\nremove\nusermove d2d4\nd7d5").is_empty());
    assert_eq!(
        replies(&mut engine, "usermove d4d5\nfly"),
        ["Illegal move: d4d5", "Error (unknown command): fly"]
    );
    assert_eq!(replies(&mut engine, "undo\nundo\nundo"), ["Error (no move to take back): undo"]);
    assert_eq!(
        replies(&mut engine, "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo"),
        ["move a1a8", "1-0 {checkmate}"]
    );
    let refusal = replies(&mut engine, "setboard 8/8 w\ngo");
    assert!(
        refusal[0].starts_with("tellusererror Illegal position") && refusal[1].starts_with("Error")
    );
}

#[test]
fn xiangqi_has_its_own_fen_and_stalemate_wins() {
    let mut engine = start();
    let lines = replies(&mut engine, "new\nvariant xiangqi\npost\nsd 2\nusermove h2e2");
    assert!(lines[1].starts_with("2 ") && lines[1].contains(field(&lines[2], "move")), "{lines:?}");
    let lines = replies(
        &mut engine,
        "force\nsetboard 3k5/9/5R3/9/9/9/9/9/9/4K1E2 w 0 1\nusermove f7f8\ngo",
    );
    assert_eq!(lines, ["1-0 {stalemate}"]);
}

#[test]
fn analysis_follows_the_position_and_never_moves() {
    let mut engine = start();
    engine.ask("new\nanalyze", "3 ");
    assert!(engine.ask(".", "stat01: ").iter().all(|line| !line.starts_with("move")));
    engine.ask("usermove f2f3\nusermove e7e5\nusermove g2g4", "1 100001 ");
    engine.ask("undo", "5 ");
    assert!(replies(&mut engine, "exit").iter().all(|line| !line.starts_with("move")));
    assert!(replies(&mut engine, "usermove g2g4").is_empty());
}

#[test]
fn a_search_is_cut_short_by_a_question_mark_and_dropped_by_force() {
    let mut engine = start();
    engine.ask("new\npost\nst 1000\ngo", "4 ");
    engine.ask("?", "move ");
    engine.ask("go", "4 ");
    assert!(replies(&mut engine, "force").iter().all(|line| !line.starts_with("move")));
    assert_eq!(replies(&mut engine, "undo\nundo").len(), 1);
}

#[test]
fn pondering_gives_one_move_after_a_hit_and_after_a_miss() {
    for is_hit in [true, false] {
        let mut engine = start();
        let lines = replies(&mut engine, "new\nhard\npost\nsd 6\ngo");
        let guess = lines[lines.len() - 2].split(' ').nth(5).unwrap();
        assert!(replies(&mut engine, "time 1000").is_empty());
        let lines =
            replies(&mut engine, &format!("usermove {}", if is_hit { guess } else { "a7a5" }));
        assert_eq!(lines.iter().filter(|line| line.starts_with("move ")).count(), 1, "{lines:?}");
        assert!(engine.finish().is_empty());
    }
}

#[test]
fn a_result_teaches_the_book_only_when_asked() {
    let (mut engine, folder) = (start(), Folder::new());
    let (book, game) = (folder.path("b"), "new\nforce\nusermove b2b3\nresult 1-0 {resigned}");
    assert!(
        replies(&mut engine, &format!("option BookFile={book}\n{game}"))[0]
            .starts_with("telluser cannot read")
    );
    assert!(!std::path::Path::new(&book).exists());
    replies(&mut engine, &format!("option BookLearning=1\n{game}\nresult 1-0 {{again}}"));
    assert_eq!(json(&["book", "probe", &book, "--json"])[0]["wins"], 1);
    assert_eq!(replies(&mut engine, "new\ngo").last().unwrap(), "move b2b3");
}

#[test]
fn no_message_looks_to_xboard_like_a_failure_to_start() {
    let lines = replies(&mut start(), "egtpath syzygy /no/tables\noption EvalFile=/no/network");
    assert!(
        lines[0].starts_with("# ") && lines[1].starts_with("telluser cannot load"),
        "{lines:?}"
    );
    assert!(!lines.concat().contains("No such file"));
}

#[test]
fn the_clock_is_counted_from_level_and_believed_after_pondering() {
    let mut engine = start();
    let told = |lines: Vec<String>| {
        lines.into_iter().find(|line| line.starts_with("# searching")).unwrap()
    };
    let lines = replies(
        &mut engine,
        "new\noption debug=1\nforce\ne2e4\ne7e5\nlevel 10 1 0\nsd 5\npost\nhard\ngo",
    );
    let guess = lines
        .iter()
        .rfind(|line| line.starts_with("5 "))
        .unwrap()
        .split(' ')
        .nth(5)
        .unwrap()
        .to_string();
    assert!(told(lines).contains("moves_to_go: Some(10)"));
    let lines = replies(&mut engine, &format!("time 30\nusermove {guess}"));
    assert!(lines.concat().contains("remaining: 300ms"), "{lines:?}");
    engine.ask("force\nst 1000\nsd 99\ngo", "3 ");
    assert!(replies(&mut engine, "draw\nforce").iter().all(|line| !line.starts_with("move")));
}

#[test]
fn a_search_is_dropped_even_by_a_line_that_has_others_before_it() {
    for lines in ["easy\nforce", "ping 1\nresult 1-0 {gone}", "easy\ngo\nnew"] {
        let mut engine = start();
        engine.ask("new\npost\nst 1000\ngo", "4 ");
        assert!(
            replies(&mut engine, lines).iter().all(|line| !line.starts_with("move")),
            "{lines}"
        );
    }
}

#[test]
fn a_draw_offered_during_the_search_is_considered() {
    let mut engine = start();
    engine.ask("new\npost\nst 1000\nsetboard 4k3/pppp4/8/8/8/8/7P/4K3 w - - 0 1\ngo", "4 ");
    assert!(engine.ask("draw\n?", "move ").contains(&"offer draw".into()));
}

#[test]
fn the_ranks_of_other_protocols_do_not_lose_a_move() {
    let lines = replies(&mut start(), "new\noption Ranks=1-10\nvariant xiangqi\nsd 2\ngo");
    assert!(lines[0].starts_with("move "), "{lines:?}");
}
