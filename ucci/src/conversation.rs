//! The main loop: which line is acted on when.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::thread;

use crate::command::{Command, Setting, Urgency};
use crate::controller::{Activity, Controller, News};
use crate::event::Event;
use crate::input::{self, Line};
use crate::protocol::{self, Dialect};
use crate::{GameKind, Position, logging};

/// Runs the engine until `quit`, the end of `input`, or a failure to write to `output`.
///
/// `home_game` is what `position startpos` means under UCI. An engine at home in Xiangqi declares
/// no chess options, and speaks UCCI until it is told otherwise.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    home_game: GameKind,
) -> io::Result<()> {
    let (sender, inbox) = mpsc::channel::<Message>();
    let news_sender = sender.clone();
    // A send fails only once the loop below has ended, and then nobody is waiting for it.
    let controller = Controller::new(move |news| drop(news_sender.send(Message::News(news))))?;
    thread::Builder::new().name("input".into()).spawn(move || {
        input::read_lines(input, |line| drop(sender.send(Message::Line(line))));
        drop(sender.send(Message::EndOfInput));
    })?;

    let dialect = Dialect::new(home_game);
    let mut conversation = Conversation {
        dialect,
        controller,
        output,
        waiting: VecDeque::new(),
        passed_over: 0,
        start_game: None,
    };
    conversation.follow_start_game();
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

enum Message {
    Line(Line),
    EndOfInput,
    News(News),
}

struct Waiting {
    /// `None` is the end of the input.
    line: Option<Line>,
    urgency: Urgency,
    /// A `stop` or `quit` that has come after it, and is to end the work that it starts.
    overtaken_by: Option<Urgency>,
}

struct Conversation<W> {
    dialect: Dialect,
    controller: Controller,
    output: W,
    waiting: VecDeque<Waiting>,
    /// How many of the waiting lines are already known not to jump the queue.
    passed_over: usize,
    start_game: Option<GameKind>,
}

impl<W: Write> Conversation<W> {
    fn receive(&mut self, message: Message) -> io::Result<()> {
        let (urgency, line) = match message {
            Message::Line(line) => {
                log::info!("<< {}", String::from_utf8_lossy(&line.bytes));
                (protocol::urgency(&line), Some(line))
            }
            Message::EndOfInput => (Urgency::InTurn, None),
            Message::News(news) => {
                self.controller.hear(news);
                return self.speak();
            }
        };
        self.waiting.push_back(Waiting { line, urgency, overtaken_by: None });
        Ok(())
    }

    /// Acts on one waiting line, if the engine's activity allows any.
    fn step(&mut self) -> io::Result<bool> {
        let Some(next) = self.waiting.front() else { return Ok(false) };
        let is_batch = self.controller.options().batch;
        let is_for_this_search =
            matches!(next.urgency, Urgency::Aside | Urgency::PonderHit | Urgency::Stop);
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
        while let Some(waiting) = self.waiting.get(self.passed_over) {
            let (index, urgency) = (self.passed_over, waiting.urgency);
            self.passed_over += 1;
            match urgency {
                Urgency::Aside if is_chore => continue,
                Urgency::InTurn | Urgency::PonderHit => continue,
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
        let mut complaints = Vec::new();
        let command = match line {
            Some(line) => self.dialect.parse(&line, self.controller.options(), &mut complaints),
            None => Some(Command::Leave),
        };
        complaints.into_iter().for_each(|complaint| self.controller.complain(complaint));
        if let Some(command) = command {
            self.controller.execute(command);
        }
        let is_chore = self.controller.activity() == Activity::Chore;
        if overtaken_by.is_some_and(|urgency| urgency == Urgency::Stop || !is_chore) {
            self.controller.interrupt();
        }
        self.follow_start_game();
    }

    /// A handshake or an option that changes the game also sets up its opening position, unless
    /// the last position was of that game already, or was refused.
    fn follow_start_game(&mut self) {
        let game = self.dialect.start_game(self.controller.options());
        let is_due = match self.start_game.replace(game) {
            None => true,
            Some(old) => old != game && self.controller.game().is_some_and(|set| set != game),
        };
        if is_due {
            let ranks_from_one = self.dialect.ranks_from_one(self.controller.options());
            self.controller.execute(Command::SetPosition(Some(Setting {
                position: Position::start(game),
                ranks_from_one,
            })));
        }
    }

    fn speak(&mut self) -> io::Result<()> {
        let log_failure =
            logging::take_failure().map(|failure| Event::Message(failure.to_string()));
        let events = log_failure.into_iter().chain(self.controller.take_events());
        let lines: Vec<String> = events.flat_map(|event| self.dialect.print(event)).collect();
        if !lines.is_empty() {
            self.output.write_all((lines.join("\n") + "\n").as_bytes())?;
            self.output.flush()?;
        }
        lines.iter().for_each(|line| log::info!(">> {line}"));
        Ok(())
    }
}
