//! The main loop: which line is acted on when.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::thread;

use crate::command::{Command, Urgency};
use crate::controller::{Activity, Controller, News};
use crate::event::Event;
use crate::input::{self, Line};
use crate::speaker::{Situation, Speaker};
use crate::uci::Dialect;
use crate::xboard::Xboard;
use crate::{GameKind, Options, logging};

/// The engine, about to talk to a GUI.
#[derive(Clone, Debug)]
#[must_use]
pub struct Engine {
    home_game: GameKind,
    options: Options,
    is_strict: bool,
}

impl Engine {
    /// `home_game` is what `position startpos` means under UCI. An engine at home in Xiangqi
    /// declares no chess options, and speaks UCCI until it is told otherwise.
    pub fn new(home_game: GameKind) -> Self {
        Self { home_game, options: Options::default(), is_strict: false }
    }

    /// Starts with other options than the defaults.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Ends with an error at the first command that is refused, as a script would want.
    #[doc(hidden)]
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Runs until `quit`, the end of `input`, or a failure to write to `output`. The thread that
    /// reads `input` lives on until that ends.
    pub fn serve(self, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
        let (sender, inbox) = mpsc::channel::<Message>();
        let news_sender = sender.clone();
        // A send fails only once the loop below has ended, and then nobody is waiting for it.
        let mut controller =
            Controller::new(move |news| drop(news_sender.send(Message::News(news))))?;
        controller.adopt(self.options);
        thread::Builder::new().name("input".into()).spawn(move || {
            input::read_lines(input, |line| drop(sender.send(Message::Line(line))));
            drop(sender.send(Message::EndOfInput));
        })?;

        let mut conversation = Conversation {
            speaker: Box::new(Dialect::new(self.home_game)),
            speaks_xboard: false,
            is_strict: self.is_strict,
            home_game: self.home_game,
            controller,
            output,
            waiting: VecDeque::new(),
            passed_over: 0,
        };
        conversation.follow_up();
        for message in inbox {
            conversation.receive(message)?;
            while conversation.step()? {
                if conversation.controller.has_quit() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

enum Message {
    Line(Line),
    EndOfInput,
    News(News),
}

struct Waiting {
    /// `None` is the end of the input.
    line: Option<Line>,
    /// A `stop` or `quit` that has come after it, and is to end the work that it starts.
    overtaken_by: Option<Urgency>,
}

struct Conversation<W> {
    speaker: Box<dyn Speaker>,
    speaks_xboard: bool,
    is_strict: bool,
    home_game: GameKind,
    controller: Controller,
    output: W,
    waiting: VecDeque<Waiting>,
    /// How many of the waiting lines are already known not to jump the queue.
    passed_over: usize,
}

impl<W: Write> Conversation<W> {
    fn receive(&mut self, message: Message) -> io::Result<()> {
        let line = match message {
            Message::Line(line) => {
                log::info!("<< {}", String::from_utf8_lossy(&line.bytes));
                Some(line)
            }
            Message::EndOfInput => None,
            Message::News(news) => {
                self.controller.hear(news);
                self.speak()?;
                self.follow_up();
                return self.speak();
            }
        };
        self.waiting.push_back(Waiting { line, overtaken_by: None });
        Ok(())
    }

    fn urgency(&self, index: usize) -> Option<Urgency> {
        let line =
            self.waiting.get(index)?.line.as_ref().filter(|line| !self.changes_speaker(line));
        Some(line.map_or(Urgency::InTurn, |line| self.speaker.urgency(line)))
    }

    /// Whether the line is the handshake of a protocol that the present speaker does not know.
    fn changes_speaker(&self, line: &Line) -> bool {
        match line.first_word().as_slice() {
            b"xboard" | b"protover" => !self.speaks_xboard,
            b"uci" | b"ucci" => self.speaks_xboard,
            _ => false,
        }
    }

    /// Acts on one waiting line, if the engine's activity allows any.
    fn step(&mut self) -> io::Result<bool> {
        let Some(urgency) = self.urgency(0) else { return Ok(false) };
        let is_batch = self.controller.options().interface.batch;
        let is_for_this_search =
            matches!(urgency, Urgency::Aside | Urgency::PonderHit | Urgency::Stop);
        match self.controller.activity() {
            Activity::Stopping => return Ok(false),
            Activity::Idle => self.execute(0),
            // Even in batch mode, for there is no end to wait for.
            Activity::Unbounded if is_for_this_search => self.execute(0),
            Activity::Bounded if is_for_this_search && !is_batch => self.execute(0),
            Activity::Unbounded => self.controller.interrupt(),
            activity => {
                if is_batch || !self.jump_the_queue(activity == Activity::Chore) {
                    return Ok(false);
                }
            }
        }
        self.speak()?;
        Ok(true)
    }

    /// Acts on the first line that need not wait for bounded work. Only `stop` disturbs a chore,
    /// since scripts expect `go perft 6` to give its count before `readyok` or the end.
    fn jump_the_queue(&mut self, is_chore: bool) -> bool {
        while let Some(urgency) = self.urgency(self.passed_over) {
            let index = self.passed_over;
            self.passed_over += 1;
            match urgency {
                Urgency::Aside if is_chore => continue,
                Urgency::InTurn | Urgency::PonderHit => continue,
                // It stays in line, and ends any search that the lines before it start.
                Urgency::Cancel => {
                    self.passed_over = index;
                    self.speaker.abandon_search();
                    self.controller.interrupt();
                }
                Urgency::Aside => self.execute(index),
                Urgency::Stop | Urgency::Quit => {
                    self.waiting.iter_mut().take(index).for_each(|earlier| {
                        earlier.overtaken_by = earlier.overtaken_by.or(Some(urgency))
                    });
                    // `quit` stays in line, so that each `go` before it gets its result first.
                    if urgency == Urgency::Stop {
                        self.execute(index)
                    } else if !is_chore {
                        self.controller.interrupt()
                    }
                }
            }
            return true;
        }
        false
    }

    fn execute(&mut self, index: usize) {
        let Some(Waiting { line, overtaken_by, .. }) = self.waiting.remove(index) else { return };
        self.passed_over = self.passed_over.saturating_sub(1);
        if line.as_ref().is_some_and(|line| self.changes_speaker(line)) {
            self.speaks_xboard ^= true;
            self.speaker = match self.speaks_xboard {
                true => Box::new(Xboard::new()),
                false => Box::new(Dialect::new(self.home_game)),
            };
        }
        let mut complaints = Vec::new();
        let commands = line.map_or(vec![Command::Leave], |line| {
            self.speaker.parse(&line, self.controller.options(), &mut complaints)
        });
        complaints.into_iter().for_each(|complaint| self.controller.complain(complaint));
        commands.into_iter().for_each(|command| self.controller.execute(command));
        let is_chore = self.controller.activity() == Activity::Chore;
        if overtaken_by.is_some_and(|urgency| urgency == Urgency::Stop || !is_chore) {
            self.controller.interrupt();
        }
        self.follow_up();
    }

    fn follow_up(&mut self) {
        let is_free = self.waiting.is_empty() && self.controller.activity() == Activity::Idle;
        let situation =
            Situation { options: self.controller.options(), game: self.controller.game(), is_free };
        self.speaker
            .follow_up(situation)
            .into_iter()
            .for_each(|command| self.controller.execute(command));
    }

    fn speak(&mut self) -> io::Result<()> {
        let log_failure =
            logging::take_failure().map(|failure| Event::Warning(failure.to_string()));
        let events = log_failure.into_iter().chain(self.controller.take_events());
        let mut lines = Vec::<String>::new();
        for event in events {
            match event {
                Event::Warning(reason) if self.is_strict => return Err(io::Error::other(reason)),
                event => lines.extend(self.speaker.print(event)),
            }
        }
        if !lines.is_empty() {
            self.output.write_all((lines.join("\n") + "\n").as_bytes())?;
            self.output.flush()?;
        }
        lines.iter().for_each(|line| log::info!(">> {line}"));
        Ok(())
    }
}
