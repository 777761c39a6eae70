//! Nothing between the GUI and the search may cost the game.

use crate::support::{Engine, Folder, XIANGQI_BOARD};

#[test]
fn the_lag_that_the_clocks_show_is_allowed_for() {
    let mut engine = Engine::speaking("uci");
    engine.send("debug on");
    let first = engine.think("position startpos\ngo wtime 900000 btime 900000 depth 1");
    assert!(first.0[0].contains("lag: 0ns"), "{first:?}");
    let moves = format!("position startpos moves {} a7a6", first.best_move());
    let second = engine.think(&format!("{moves}\ngo wtime 599000 btime 900000 depth 1"));
    let lag = second.0[0].split("lag: ").nth(1).unwrap().split('s').next().unwrap();
    assert!((240.0..=301.0).contains(&lag.parse::<f64>().unwrap()), "{second:?}");
}

#[test]
#[cfg(unix)]
fn a_book_that_never_answers_does_not_hold_up_a_move() {
    let folder = Folder::new();
    let book = folder.write("book.txt", format!("{XIANGQI_BOARD} w\na0a1"));
    let mut engine = Engine::speaking("ucci");
    engine.replies(format!("setoption bookfiles {book}"));
    // Opening a pipe that nobody writes to waits for ever.
    std::fs::remove_file(&book).unwrap();
    std::process::Command::new("mkfifo").arg(&book).status().unwrap();
    assert!(engine.think("go time 2000").0[0].contains("too slow"));
}
