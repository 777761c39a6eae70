//! Driving the built program as a GUI or a shell would, and small conveniences.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use liangyi_core::linear::Linear;
use liangyi_core::search::{Limits, Memory, Report, Search, Settings};
use liangyi_core::{Coordinates, Notation};
use liangyi_records::{GameKind, Playable, Position, with_game};

pub const LIANGYI: &str = env!("CARGO_BIN_EXE_liangyi");
pub const LIANGYI_XIANGQI: &str = env!("CARGO_BIN_EXE_liangyi-xiangqi");
pub const XIANGQI_BOARD: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Engine {
    process: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Engine {
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        let mut process = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, output) = mpsc::channel();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));
        Self { input: process.stdin.take(), process, output }
    }

    /// `liangyi` after the handshake `uci` or `ucci`.
    pub fn speaking(protocol: &str) -> Self {
        let mut engine = Self::start(LIANGYI, &[]);
        engine.ask(protocol, &format!("{protocol}ok"));
        engine
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) -> &mut Self {
        self.input.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    fn next_line(&mut self) -> Option<String> {
        let line = self.output.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok().inspect(|line| assert!(line.is_ascii(), "{line}"))
    }

    /// The lines up to and including the first that `is_last`.
    pub fn read(&mut self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| is_last(line)) {
            let line = self.next_line();
            lines.push(line.unwrap_or_else(|| panic!("the engine ended after {lines:?}")));
        }
        lines
    }

    pub fn ask(&mut self, lines: &str, last: &str) -> Vec<String> {
        self.send(lines).read(|line| line.starts_with(last))
    }

    /// What the engine says to `lines` before it answers an `isready` sent after them.
    pub fn replies(&mut self, lines: impl AsRef<[u8]>) -> Vec<String> {
        let mut replies = self.send(lines).ask("isready", "readyok");
        replies.pop();
        replies
    }

    /// Sends `lines`, and reads up to the result of a search.
    pub fn think(&mut self, lines: &str) -> Thought {
        Thought(self.send(lines).read(is_result))
    }

    pub fn fen(&mut self) -> String {
        self.replies("d")
            .iter()
            .find_map(|line| line.strip_prefix("Fen: "))
            .expect("a position")
            .into()
    }

    /// Closes the input, and returns all that is said before a clean exit.
    pub fn finish(&mut self) -> Vec<String> {
        self.input = None;
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.process.wait().unwrap().success());
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn is_result(line: &str) -> bool {
    line.starts_with("bestmove ") || line == "nobestmove"
}

pub fn results(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).filter(|line| is_result(line)).collect()
}

/// The word after `key` in a line.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ')
        .skip_while(|word| *word != key)
        .nth(1)
        .unwrap_or_else(|| panic!("no {key} in '{line}'"))
}

/// A search's lines, ending with its result.
#[derive(Debug)]
pub struct Thought(pub Vec<String>);

impl Thought {
    pub fn result(&self) -> &str {
        self.0.last().unwrap()
    }

    pub fn best_move(&self) -> &str {
        field(self.result(), "bestmove")
    }

    /// The line before the result.
    pub fn info(&self) -> &str {
        &self.0[self.0.len() - 2]
    }

    pub fn number(&self, key: &str) -> i64 {
        field(self.info(), key).parse().unwrap()
    }

    pub fn line(&self) -> &str {
        self.info().split_once(" pv ").unwrap().1
    }

    /// Checks that the last line of play starts with the move, and is legal after `moves` from `fen`.
    pub fn assert_legal(&self, fen: &str, moves: &str, ranks_from_one: bool) {
        assert!(self.line().starts_with(self.best_move()), "{self:?}");
        let mut style = Coordinates::default();
        style.ranks_from_one = ranks_from_one;
        let all: Vec<&str> = moves.split_whitespace().chain(self.line().split(' ')).collect();
        let mut position = Position::from_fen(fen, GameKind::Xiangqi).unwrap();
        assert_eq!(
            with_game!(&mut position, |game| game.play_all(&all, style, |_| ())),
            Ok(()),
            "{self:?}"
        );
    }
}

/// `liangyi`, whatever the locale of the tests.
pub fn in_english() -> Command {
    let mut command = Command::new(LIANGYI);
    command.env("LANGUAGE", "en");
    command
}

/// The exit status, standard output and standard error of `liangyi` with these arguments.
pub fn run(arguments: &[&str]) -> (i32, String, String) {
    let output = in_english().args(arguments).stdin(Stdio::null()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// The standard output of a run that succeeds in silence.
pub fn output(arguments: &[&str]) -> String {
    let (status, out, errors) = run(arguments);
    assert_eq!((status, errors.as_str()), (0, ""), "{arguments:?}");
    out
}

/// The standard output of a run that is given `input`, and succeeds.
pub fn typed(arguments: &[&str], input: &str) -> String {
    let mut process =
        in_english().args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = process.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

pub fn after<G: Notation>(fen: &str, moves: &str) -> G {
    let mut position = G::from_fen(fen).unwrap();
    position
        .play_all(&moves.split_whitespace().collect::<Vec<_>>(), Coordinates::default(), |_| ())
        .unwrap();
    position
}

pub fn search<G: Playable>(position: &G, limits: Limits, settings: Settings) -> Report {
    Search::new(position, &Linear::default().into(), limits)
        .settings(settings)
        .run_precompiled(&mut Memory::new(2).unwrap())
}

pub fn best_move<G: Playable>(position: &G, report: &Report) -> String {
    position.write_move(report.best_move().unwrap(), Coordinates::default())
}

pub fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&output(arguments)).unwrap()
}

/// A scratch folder whose paths are ready to be arguments.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

/// A result without the only figure that does not repeat.
pub fn timeless(value: serde_json::Value) -> serde_json::Value {
    match value {
        serde_json::Value::Object(fields) => fields
            .into_iter()
            .filter(|field| field.0 != "seconds")
            .map(|(key, value)| (key, timeless(value)))
            .collect(),
        serde_json::Value::Array(values) => values.into_iter().map(timeless).collect(),
        value => value,
    }
}
