//! Reading PGN beside pgn-extract, how that grows with the file, and opening a large book.
//!
//! ```sh
//! cargo bench --bench records -- CHESS.pgn PGN-EXTRACT
//! ```

mod common;

use std::process::Command;

use anyhow::{Result, bail};

use self::common::{Engine, LIANGYI, arguments, measure, median};

const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let [pgn, peer] = &arguments()[..] else {
        bail!("expected a file of chess games, and pgn-extract")
    };
    let folder = tempfile::tempdir()?;
    let (tenfold, book) = (folder.path().join("tenfold.pgn"), folder.path().join("large.book"));
    std::fs::write(&tenfold, [std::fs::read(pgn)?, b"\n\n".into()].concat().repeat(10))?;

    let mut rounds = Vec::<[f64; 5]>::new();
    for _ in 0..ROUNDS {
        let (once, memory) = measure(Command::new(LIANGYI).args(["convert", pgn]))?;
        let (ours, more_memory) = measure(Command::new(LIANGYI).arg("convert").arg(&tenfold))?;
        let (theirs, _) = measure(Command::new(peer).args(["-r", "-s"]).arg(&tenfold))?;
        let (checking, _) =
            measure(Command::new(LIANGYI).args(["convert", "--check"]).arg(&tenfold))?;
        rounds.push([theirs / checking, theirs / ours, ours / once, memory, more_memory]);
    }
    let [reading, ratio, growth, memory, more_memory] =
        std::array::from_fn(|at| median(rounds.iter().map(|round| round[at]).collect()));
    println!(
        "ten copies, beside the speed at which pgn-extract checks them: read {reading:.2}, read and written {ratio:.2}"
    );
    println!(
        "writing them takes {growth:.1} times the time of one copy, in {more_memory:.1} MiB against {memory:.1}"
    );

    measure(
        Command::new(LIANGYI)
            .args(["book", "build", pgn, "--plies", "1000", "--output"])
            .arg(&book),
    )?;
    let mut engine = Engine::start(&mut Command::new(LIANGYI))?;
    engine.ask("isready", "readyok")?;
    let (_, ready) = engine
        .ask(&format!("setoption name BookFile value {}\nisready", book.display()), "readyok")?;
    let (_, moved) = engine.ask("go wtime 60000", "bestmove")?;
    let megabytes = book.metadata()?.len() as f64 / 1e6;
    println!(
        "a book of {megabytes:.0} MB: readyok in {:.1} ms, a move in {:.1} ms",
        1e3 * ready,
        1e3 * moved
    );
    Ok(())
}
