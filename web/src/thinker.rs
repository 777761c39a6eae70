//! What takes time, and so runs in a worker: searching, proving, reviewing and reading files.

use std::time::Duration;

use liangyi_core::search::{Limits, Memory, Progress, Report, Signals};
use liangyi_core::solver::{Answer, Scope, Solver};
use liangyi_core::{Side, supplied};
use liangyi_engine::player::{Remark, Request};
use liangyi_engine::review::Review;
use liangyi_engine::words::Solved;
use liangyi_engine::{Options, Worth};
use liangyi_records::{GameKind, Playable, Position, with_game};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use crate::context::{Context, Place};
use crate::library::Library;
use crate::record::FlatRecord;
use crate::{Refusal, host, refusal};

/// The solver tells how far it has come this often.
const SOLVER_TURN: Duration = Duration::from_millis(250);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Job {
    /// The best lines, told after each iteration.
    Analyse {
        place: Place,
        lines: u32,
        budget: Budget,
    },
    /// A move at a level.
    Play {
        place: Place,
        level: u32,
        budget: Budget,
    },
    Solve {
        place: Place,
        checks: bool,
        milliseconds: u64,
    },
    Review {
        record: FlatRecord,
        budget: Budget,
    },
    /// The list of a file's games.
    List {
        name: String,
    },
    /// One of them.
    Read {
        name: String,
        index: usize,
    },
    /// Empties the hash table.
    Forget {},
}

#[derive(Deserialize)]
struct Budget {
    depth: Option<u32>,
    milliseconds: Option<u64>,
}

impl From<Budget> for Limits {
    fn from(budget: Budget) -> Self {
        let mut limits = Self::default();
        limits.depth = budget.depth;
        limits.move_time = budget.milliseconds.map(Duration::from_millis);
        limits
    }
}

/// Does one job after another, with one hash table.
#[wasm_bindgen]
pub struct Thinker {
    memory: Memory,
    /// What the hash table was filled under.
    conditions: Option<(GameKind, Options)>,
    signals: Signals,
}

#[wasm_bindgen]
impl Thinker {
    /// The `seed` decides the choices of the weaker levels.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        fastrand::seed(seed.into());
        let signals = Signals::asking(host::is_cancelled);
        Self { memory: Memory::default(), conditions: None, signals }
    }

    /// Takes a game's `network.eval`, which it must have before it searches, or its `endings.pack`.
    pub fn supply(&self, game: &str, name: &str, bytes: Vec<u8>) {
        supplied::supply(game, name, bytes);
    }

    /// Does a [`Job`] until it is done or cancelled. `file` is for those that read one.
    pub fn run(&mut self, settings: &str, job: &str, file: &[u8]) -> Result<String, Refusal> {
        let mut context = Context::parse(settings)?;
        let has_endings = supplied::file(context.game.name(), "endings.pack").is_some();
        context.options.set("BuiltInTables", has_endings.to_string()).map_err(refusal)?;
        let result = match serde_json::from_str(job).map_err(refusal)? {
            Job::Analyse { place, lines, budget } => {
                context.options.set("MultiPV", lines.to_string()).map_err(refusal)?;
                self.search(&context, &place, budget, true)?
            }
            Job::Play { place, level, budget } => {
                context.options.set("Skill Level", level.to_string()).map_err(refusal)?;
                self.search(&context, &place, budget, false)?
            }
            Job::Solve { place, checks, milliseconds } => {
                let (position, time) =
                    (context.reach(&place)?, Duration::from_millis(milliseconds));
                with_game!(&position, |game| self.solve(&context, &position, game, checks, time))
            }
            Job::Review { record, budget } => self.review(&context, record, budget)?,
            Job::List { name } => Library::new(&name, file).list(&context)?,
            Job::Read { name, index } => Library::new(&name, file).game(&context, index)?,
            Job::Forget {} => {
                self.memory.clear();
                Value::Null
            }
        };
        Ok(result.to_string())
    }
}

impl Thinker {
    fn search(
        &mut self,
        context: &Context,
        place: &Place,
        budget: Budget,
        is_analysis: bool,
    ) -> Result<Value, Refusal> {
        let mut request =
            Request::new(context.reach(place)?, context.options.clone(), budget.into());
        request.is_analysis = is_analysis;
        self.prepare_memory(context)?;
        let describe = |report: &Report| {
            with_game!(&request.position, |game| describe(context, &request.position, game, report))
        };
        let report = request.answer(&mut self.memory, &self.signals, &mut |remark| {
            if let Remark::Progress(Progress::Iteration(report)) = remark {
                host::tell(&describe(report));
            }
        });
        Ok(describe(&report))
    }

    fn prepare_memory(&mut self, context: &Context) -> Result<(), Refusal> {
        let Context { game, options, .. } = context;
        self.memory.resize(options.hash_megabytes()).map_err(refusal)?;
        let last = self.conditions.replace((*game, options.clone()));
        if !last.is_some_and(|last| last.0 == *game && last.1.searches_like(options)) {
            self.memory.clear();
        }
        Ok(())
    }

    fn solve<G: Playable>(
        &self,
        context: &Context,
        position: &Position,
        game: &G,
        checks_only: bool,
        time: Duration,
    ) -> Value {
        let mut scope = Scope::default();
        scope.checks_only = checks_only;
        let mut solver = Solver::new(game, scope, context.options.hash_megabytes());
        let started = Instant::now();
        loop {
            let answer = G::run_solver(&mut solver, Limits::move_time(SOLVER_TURN), &self.signals);
            let (line, is_settled) = match &answer {
                Answer::Mate(mate) => (&mate.line[..], mate.is_shortest),
                _ => (&[][..], answer == Answer::NoMate),
            };
            let news = json!({
                "text": context.words(context.game).solved(Solved::new(&answer, solver.none_within()), checks_only),
                "steps": context.steps(position, line),
                "nodes": solver.nodes(),
            });
            if is_settled || started.elapsed() >= time || self.signals.is_stopped() {
                return news;
            }
            host::tell(&news);
        }
    }

    fn review(
        &mut self,
        context: &Context,
        record: FlatRecord,
        budget: Budget,
    ) -> Result<Value, Refusal> {
        let (record, words) = (record.checked(context)?, context.words(context.game));
        let mut review = Review::new(&record, &context.options, budget.into());
        self.prepare_memory(context)?;
        while !review.is_complete() && !self.signals.is_stopped() {
            review.step(&mut self.memory, &self.signals);
            host::tell(&review.to_page_json(words));
        }
        Ok(review.annotated(words).to_tree(context.style))
    }
}

/// A report with its scores for the first player, as a board shows them.
fn describe<G: Playable>(
    context: &Context,
    position: &Position,
    game: &G,
    report: &Report,
) -> Value {
    let odds = context.options.odds::<G>();
    let lines = report.lines.iter().map(|line| {
        let score = if game.side_to_move() == Side::First { line.score } else { -line.score };
        json!({
            "score": Worth::from(score),
            "points": odds.chances(score, game.occupied_squares().count()).expectation(),
            "steps": context.steps(position, &line.moves),
        })
    });
    json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "speed": report.nodes_per_second(),
        "lines": lines.collect::<Vec<Value>>(),
    })
}
