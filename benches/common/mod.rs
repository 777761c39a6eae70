//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

pub const LIANGYI: &str = env!("CARGO_BIN_EXE_liangyi");

pub struct Engine {
    pub process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Engine {
    pub fn start(command: &mut Command) -> Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.with_context(|| format!("cannot start {command:?}"))?;
        let input = process.stdin.take().context("no input")?;
        let output = BufReader::new(process.stdout.take().context("no output")?);
        let mut engine = Self { process, input, output };
        engine.ask("uci", "uciok")?;
        Ok(engine)
    }

    /// The lines up to one that starts with `last`, and the seconds that they took.
    pub fn ask(&mut self, commands: &str, last: &str) -> Result<(Vec<String>, f64)> {
        let (mut lines, started) = (Vec::new(), Instant::now());
        writeln!(self.input, "{commands}")?;
        while !lines.last().is_some_and(|line: &String| line.starts_with(last)) {
            lines.push((&mut self.output).lines().next().context("the engine has gone")??);
        }
        Ok((lines, started.elapsed().as_secs_f64()))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The arguments, without the flag that Cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

/// The most memory that a process has used, in MiB. Only Linux tells.
pub fn peak_memory(process: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let kilobytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

/// Runs a command in silence, and gives its seconds and its peak memory.
pub fn measure(command: &mut Command) -> Result<(f64, f64)> {
    let (started, mut memory) = (Instant::now(), 0.0);
    let spawned = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let mut process = spawned.with_context(|| format!("cannot start {command:?}"))?;
    while process.try_wait()?.is_none() {
        memory = peak_memory(&process).unwrap_or(memory);
        std::thread::sleep(Duration::from_millis(1));
    }
    ensure!(process.wait()?.success(), "{command:?} failed");
    Ok((started.elapsed().as_secs_f64(), memory))
}
