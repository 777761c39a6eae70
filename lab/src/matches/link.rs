//! The pipes to one engine. Nothing that the engine does, or fails to do, can block the match.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use liangyi_engine::Options;
use liangyi_records::GameKind;
use liangyi_ucci::Engine;
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use crate::LabError;

/// A longer line is read in pieces, so that one with no end cannot fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;
/// More lines than any honest engine says while it is not being listened to.
const BACKLOG_LINES: usize = 1 << 14;
/// How often a wait looks whether the match is over.
const GLANCE: Duration = Duration::from_millis(50);
/// How long a program gets to leave by itself.
const FAREWELL: Duration = Duration::from_millis(200);

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Crashed,
    TimedOut,
    Interrupted,
}

pub(super) struct Link {
    outbox: Sender<String>,
    inbox: Receiver<(Instant, String)>,
    process: Option<Child>,
}

impl Link {
    /// Starts an outside program.
    pub fn to_program(command: &[String]) -> Result<Self, LabError> {
        let mut builder = Command::new(&command[0]);
        builder
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        // Ctrl-C must reach the match alone, or it would look like a crash of the engine.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut process =
            builder.spawn().map_err(|cause| LabError::cannot_start(&command[0], cause))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Self::new(input, output, Some(process))?)
    }

    /// Starts this engine on a thread, behind the same protocol as any other.
    pub fn to_self(options: Options) -> io::Result<Self> {
        let ((commands, input), (output, replies)) = (io::pipe()?, io::pipe()?);
        thread::Builder::new().spawn(move || {
            Engine::new(GameKind::Chess).options(options).serve(commands, replies)
        })?;
        Self::new(input, output, None)
    }

    fn new(
        mut input: impl Write + Send + 'static,
        output: impl Read + Send + 'static,
        process: Option<Child>,
    ) -> io::Result<Self> {
        let (outbox, unsent) = mpsc::channel::<String>();
        let (heard, inbox) = mpsc::sync_channel(BACKLOG_LINES);
        let link = Self { outbox, inbox, process };
        thread::Builder::new().spawn(move || {
            unsent.iter().try_for_each(|line| input.write_all((line + "\n").as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && heard
                    .send((Instant::now(), String::from_utf8_lossy(&line).trim().to_string()))
                    .is_ok()
            {
                line.clear();
            }
        })?;
        Ok(link)
    }

    /// An engine that has gone is noticed at the next [`receive`](Self::receive).
    pub fn send(&self, line: impl Into<String>) {
        let _ = self.outbox.send(line.into());
    }

    /// The next line, and when it came.
    pub fn receive(
        &self,
        deadline: Option<Instant>,
        is_over: &dyn Fn() -> bool,
    ) -> Result<(Instant, String), Silence> {
        let is_late = |time: Instant| deadline.is_some_and(|deadline| time > deadline);
        while !is_over() {
            match self.inbox.recv_timeout(GLANCE) {
                Ok((time, _)) if is_late(time) => return Err(Silence::TimedOut),
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) if is_late(Instant::now()) => {
                    return Err(Silence::TimedOut);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Crashed),
            }
        }
        Err(Silence::Interrupted)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send("stop\nquit");
        let deadline = Instant::now() + FAREWELL;
        while self.receive(Some(deadline), &|| false).is_ok() {}
        if let Some(process) = &mut self.process {
            // The engine may be the child of a script.
            #[cfg(unix)]
            let _ = kill_process_group(Pid::from_child(process), Signal::KILL);
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
