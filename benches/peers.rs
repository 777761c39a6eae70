//! Speed as a ratio to other engines, measured turn and turn about on one thread.
//!
//! ```sh
//! cargo bench --bench peers -- xiangqi=PATH chess=PATH
//! ```
//!
//! Each path is a UCI engine that knows `go perft`. Our own response times and memory come first.

mod common;

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use liangyi_engine::bench::POSITIONS;
use liangyi_records::GameKind;

use self::common::{Engine, LIANGYI, arguments, median, peak_memory};

const DEFAULT_HASH_MEGABYTES: f64 = 32.0;
const ROUNDS: usize = 5;
const MILLISECONDS_A_POSITION: u32 = 300;

impl Engine {
    /// Paths a second from the opening position.
    fn perft(&mut self, game: GameKind) -> Result<f64> {
        let (depth, paths): (u32, u32) =
            if game == GameKind::Chess { (6, 119_060_324) } else { (5, 133_312_995) };
        let (lines, seconds) =
            self.ask(&format!("position startpos\ngo perft {depth}"), "Nodes searched")?;
        ensure!(lines.contains(&format!("Nodes searched: {paths}")), "the count is wrong");
        Ok(f64::from(paths) / seconds)
    }

    /// Nodes a second over the benchmark's positions, by the engine's own last report on each.
    fn search(&mut self, game: GameKind) -> Result<f64> {
        let (mut nodes, mut milliseconds) = (0.0, 0.0);
        for fen in POSITIONS.iter().filter(|fen| GameKind::of_fen(fen) == Some(game)) {
            self.ask("setoption name Hash value 16\nucinewgame\nisready", "readyok")?;
            let (lines, _) = self.ask(
                &format!("position fen {fen}\ngo movetime {MILLISECONDS_A_POSITION}"),
                "bestmove",
            )?;
            let report =
                lines.iter().rfind(|line| line.contains(" nodes ")).context("no report")?;
            let field =
                |name: &str| report.split(name).nth(1)?.split(' ').next()?.parse::<f64>().ok();
            nodes += field(" nodes ").context("no nodes")?;
            milliseconds += field(" time ").context("no time")?;
        }
        Ok(1000.0 * nodes / milliseconds)
    }
}

/// The slowest answers to the handshake and to `stop`, and the memory beside the hash table.
fn responsiveness() -> Result<()> {
    let (mut handshake, mut stop, mut memory): (f64, f64, Option<f64>) = (0.0, 0.0, None);
    for depth in 1..=16 {
        let started = Instant::now();
        let mut engine = Engine::start(&mut Command::new(LIANGYI))?;
        handshake = handshake.max(started.elapsed().as_secs_f64());
        engine.ask("startpos\ngo infinite", &format!("info depth {depth} "))?;
        stop = stop.max(engine.ask("stop", "bestmove")?.1);
        memory = peak_memory(&engine.process).map(|peak| peak.max(memory.unwrap_or(0.0)));
    }
    println!(
        "at worst: {:.1} ms from launch to uciok, {:.1} ms to answer stop",
        1e3 * handshake,
        1e3 * stop
    );
    if let Some(memory) = memory {
        println!("memory: {:.1} MiB beside the hash table", memory - DEFAULT_HASH_MEGABYTES);
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = arguments();
    let peers: Vec<(&str, &str)> =
        arguments.iter().filter_map(|text| text.split_once('=')).collect();
    responsiveness()?;
    for (game, path) in peers {
        let game: GameKind = game.parse().map_err(anyhow::Error::msg)?;
        let mut ours = Engine::start(Command::new(LIANGYI).args(["--game", game.name()]))?;
        let mut peer = Engine::start(&mut Command::new(path))?;
        for name in ["perft", "search"] {
            let measure = if name == "perft" { Engine::perft } else { Engine::search };
            let rounds =
                (0..ROUNDS).map(|_| Ok([measure(&mut ours, game)?, measure(&mut peer, game)?]));
            let rounds = rounds.collect::<Result<Vec<[f64; 2]>>>()?;
            let [our_speed, peer_speed] =
                [0, 1].map(|who| median(rounds.iter().map(|round| round[who] / 1e6).collect()));
            let ratio = median(rounds.iter().map(|[ours, peer]| ours / peer).collect());
            println!(
                "{game} {name}: {our_speed:.2} M/s against {peer_speed:.2} M/s, ratio {ratio:.2}"
            );
        }
        let mut with_threads = |threads: u32| {
            ours.ask(&format!("setoption name Threads value {threads}\nisready"), "readyok")?;
            ours.search(game)
        };
        let rounds = (0..ROUNDS).map(|_| Ok(with_threads(2)? / with_threads(1)?));
        println!(
            "{game} two threads: {:.2} times one",
            median(rounds.collect::<Result<Vec<f64>>>()?)
        );
    }
    Ok(())
}
