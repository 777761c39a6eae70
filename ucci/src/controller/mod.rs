//! The engine's state, and what each command does to it. No protocol is known here.

mod configure;
mod genfens;
mod gesture;
mod housekeeping;
mod inspect;
mod job;
mod lag;
mod think;

use std::io;
use std::sync::Arc;
use std::time::Instant;

use liangyi_core::search::{Memory, Signals, TranspositionTable};
use liangyi_core::{Coordinates, Move, Notation};
use liangyi_records::book::{self, Lesson};

use self::housekeeping::Housekeeper;
pub(crate) use self::job::News;
use self::job::{Finished, Runner};
use self::lag::LagMeter;
use self::think::{Choice, Task};
use crate::command::{Command, Go, GuiPosition};
use crate::event::Event;
use crate::{GameKind, Options, Position, with_game};

const STAND_IN_MEGABYTES: usize = 2;

/// What the engine is doing, which decides what has to wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Idle,
    /// A search that ends by itself.
    Bounded,
    /// A search whose result waits for the GUI's word.
    Unbounded,
    /// A perft or a benchmark.
    Chore,
    /// Work that was told to stop, and is about to.
    Stopping,
}

/// The work in progress.
struct Work {
    signals: Arc<Signals>,
    /// The hash table, while the rest of the memory is away with the work.
    table: Arc<TranspositionTable>,
    /// The work has a small memory of its own, since the real one was not ready in time.
    has_stand_in: bool,
    /// `None` for a chore.
    go: Option<Box<Go>>,
    has_finished: bool,
    /// The move that it came back with, which an unbounded search keeps until it is asked for.
    choice: Option<Choice>,
}

pub(crate) struct Controller {
    options: Options,
    memory: Housekeeper,
    /// The size that the table was last told to take.
    hash_megabytes: usize,
    lag: LagMeter,
    /// The game that the memory is of.
    remembered_game: GameKind,
    /// `None` after a position was refused.
    setting: Option<GuiPosition>,
    bans: Vec<Move>,
    runner: Runner,
    work: Option<Work>,
    /// A `stop` now may have been sent before the GUI saw the last result.
    result_may_be_unseen: bool,
    has_quit: bool,
    events: Vec<Event>,
}

impl Controller {
    /// `tell` carries news from the working thread, and must see that it comes to [`Self::hear`].
    pub fn new(tell: impl Fn(News) + Send + 'static) -> io::Result<Self> {
        Ok(Self {
            options: Options::default(),
            memory: Housekeeper::default(),
            hash_megabytes: 0,
            lag: LagMeter::default(),
            remembered_game: GameKind::default(),
            setting: None,
            bans: Vec::new(),
            runner: Runner::spawn(tell)?,
            work: None,
            result_may_be_unseen: false,
            has_quit: false,
            events: Vec::new(),
        })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The game of the position, if there is one.
    pub fn game(&self) -> Option<GameKind> {
        self.setting.as_ref().map(|setting| setting.position.game())
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn activity(&self) -> Activity {
        match &self.work {
            None => Activity::Idle,
            Some(work) if work.signals.is_stopped() => Activity::Stopping,
            Some(Work { go: None, .. }) => Activity::Chore,
            Some(Work { go: Some(go), .. }) if go.infinite || go.ponder => Activity::Unbounded,
            Some(_) => Activity::Bounded,
        }
    }

    pub fn complain(&mut self, reason: impl ToString) {
        let reason = reason.to_string();
        log::warn!("{reason}");
        self.events.push(Event::Warning(reason));
    }

    /// While there is work, only commands that are not `Urgency::InTurn` may be given.
    pub fn execute(&mut self, command: Command) {
        let result_may_be_unseen = std::mem::take(&mut self.result_may_be_unseen);
        match command {
            Command::Introduce => self.events.push(Event::Introduction),
            Command::Ping => {
                if self.work.is_none() {
                    self.ready_memory(None);
                }
                self.events.push(Event::Pong);
            }
            Command::Prepare => self.allocate(),
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::NewGame => self.memory.clear(),
            Command::SetPosition(setting) => (self.setting, self.bans) = (setting, Vec::new()),
            Command::Ban(moves) => {
                let bans = self.parse_moves(&moves);
                self.bans.extend(bans);
            }
            Command::Go(go) => self.go(go),
            Command::PonderHit { draw_offered } => self.ponder_hit(draw_offered),
            Command::OfferDraw => self.offer_draw(),
            Command::Stop if self.work.is_some() => self.interrupt(),
            Command::Stop => {
                self.events.extend((!result_may_be_unseen).then_some(Event::NothingToStop))
            }
            Command::Probe(setting) => self.probe(setting),
            Command::ListBook(position) => self.list_book(&position),
            Command::Show => self.show(),
            Command::Evaluate => self.evaluate(),
            Command::StaticScore => self.give_static_score(),
            Command::Perft(depth) => self.perft(depth),
            Command::Bench { game, depth } => self.bench(game, depth),
            Command::Genfens(request) => self.genfens(request),
            Command::Learn(lesson) => self.learn(lesson),
            Command::Say(line) => self.events.push(Event::Text(line)),
            Command::Quit => {
                self.events.push(Event::Farewell);
                self.has_quit = true;
            }
            Command::Leave => self.has_quit = true,
        }
    }

    /// Ends the work in progress, if there is any. A search still gives its result.
    pub fn interrupt(&mut self) {
        if let Some(work) = &self.work {
            work.signals.stop();
            self.release_result();
        }
    }

    pub fn hear(&mut self, news: News) {
        match news {
            News::Event(event) => self.events.push(event),
            News::Finished(finished) => {
                let Finished { memory, choice } = *finished;
                if let Some(work) = &mut self.work {
                    if !work.has_stand_in {
                        self.memory = Housekeeper::Ready((memory, None));
                    }
                    (work.has_finished, work.choice) = (true, choice);
                }
                self.release_result();
            }
        }
    }

    /// The one place where a search's result is given: once it is known, and wanted.
    fn release_result(&mut self) {
        let is_wanted = self.activity() != Activity::Unbounded;
        let Some(work) = self.work.take_if(|work| is_wanted && work.has_finished) else { return };
        if let Work { go: Some(go), mut choice, signals, .. } = work {
            self.events.extend(choice.as_mut().and_then(|choice| choice.thought.take()));
            if let Some(choice) = choice.as_ref().filter(|_| !go.ponder) {
                self.lag.end_turn(choice.mv, Instant::now());
            }
            let may_resign = self.options.interface.resigns && go.limits.clock.is_some();
            let decision = choice.map(|choice| {
                gesture::decide(
                    choice,
                    go.draw_offered,
                    may_resign,
                    self.options.settings().contempt,
                )
            });
            self.events.push(Event::Result(decision));
            self.result_may_be_unseen = !signals.is_stopped();
        }
    }

    fn go(&mut self, mut go: Box<Go>) {
        let asked = Instant::now();
        let mut task = self.current().map(|(position, style)| {
            let wanted = self.parse_moves(&go.search_moves);
            Task::new(position, style, &mut go, &wanted, &self.bans, &self.options, asked)
        });
        if let Some(task) = &mut task {
            task.allow_for_lag(&mut self.lag);
            if std::mem::replace(&mut self.remembered_game, task.game()) != task.game() {
                self.memory.clear();
            }
            self.events
                .extend(self.options.interface.debug.then(|| Event::Message(task.to_string())));
        }
        self.start(Some(go), |memory, signals, tell| task?.run(memory, signals, tell));
    }

    fn learn(&mut self, lesson: Lesson) {
        let path = self.options.learning_book();
        if let Some(Err(error)) = path.map(|path| book::learn(&path, &[lesson])) {
            self.complain(error);
        }
    }

    fn offer_draw(&mut self) {
        if let Some(Work { go: Some(go), .. }) = &mut self.work {
            go.draw_offered = true;
        }
    }

    fn ponder_hit(&mut self, draw_offered: bool) {
        if draw_offered {
            self.offer_draw();
        }
        if let Some(Work { go: Some(go), signals, .. }) = &mut self.work {
            if std::mem::take(&mut go.ponder) {
                self.lag.start_clock(Instant::now());
            }
            signals.set_pondering(false);
            self.release_result();
        }
    }

    fn start(&mut self, go: Option<Box<Go>>, job: impl job::Job) {
        let signals = Arc::new(Signals::default());
        signals.set_pondering(go.as_ref().is_some_and(|go| go.ponder));
        let patience = go.as_ref().and_then(|go| go.limits.patience());
        let memory = self.ready_memory(patience).map(std::mem::take);
        let has_stand_in = memory.is_none();
        let memory = memory.unwrap_or_else(|| Memory::new(STAND_IN_MEGABYTES).unwrap_or_default());
        self.work = Some(Work {
            signals: Arc::clone(&signals),
            table: memory.table(),
            has_stand_in,
            go,
            has_finished: false,
            choice: None,
        });
        self.runner.run(memory, signals, job);
    }

    /// The position under the present rules, and how to write its moves.
    fn current(&mut self) -> Option<(Position, Coordinates)> {
        if self.setting.is_none() {
            self.complain("there is no position: the last one was refused");
        }
        Some(self.resolve(self.setting.clone()?))
    }

    fn resolve(
        &self,
        GuiPosition { mut position, ranks_from_one }: GuiPosition,
    ) -> (Position, Coordinates) {
        position.set_rules(self.options.rules());
        let mut style = Coordinates::default();
        style.ranks_from_one = self.options.interface.ranks.forced().unwrap_or(ranks_from_one);
        style.king_takes_rook = self.options.interface.chess960;
        (position, style)
    }

    /// The legal ones of these moves. The first of the others is complained of.
    fn parse_moves(&mut self, texts: &[String]) -> Vec<Move> {
        let Some((position, style)) = self.current() else { return Vec::new() };
        let parsed: Vec<_> = texts
            .iter()
            .map(|text| with_game!(&position, |game| game.parse_move(text, style)))
            .collect();
        if let Some(Err(error)) = parsed.iter().find(|parsed| parsed.is_err()) {
            self.complain(error);
        }
        parsed.into_iter().flatten().collect()
    }
}

impl Drop for Controller {
    fn drop(&mut self) {
        self.interrupt();
    }
}
