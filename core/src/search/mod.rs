//! The one search: iterative deepening over principal variation search (PVS).
//!
//! To read it from the top, take `deepening.rs`, `root.rs`, `node.rs` and `quiescence.rs`, and
//! then the stages that they call: `endings.rs`, `probing.rs`, `pruning.rs`, `null_move.rs`,
//! `probcut.rs`, `extensions.rs`, `reductions.rs` and `history_updates.rs`.

mod budget;
mod correction_history;
mod deepening;
mod endings;
mod eval_cache;
mod extensions;
mod histories;
mod history_keys;
mod history_updates;
mod limits;
mod margins;
mod memory;
mod minimax;
mod move_picker;
mod node;
mod null_move;
mod observer;
mod probcut;
mod probing;
mod pruning;
mod pv;
mod quiescence;
mod quiet_history;
mod reductions;
mod report;
mod root;
mod root_moves;
mod scored_moves;
mod settings;
mod time_manager;
mod tracing;
mod transposition;
mod voting;
mod window;
mod worker;

use std::thread;

pub use limits::{Clock, Limits, Signals};
#[doc(hidden)]
pub use margins::Margins;
pub use memory::Memory;
pub use null_move::{Guard, NullMove, Reduction, Verification};
#[doc(hidden)]
pub use observer::AnyObserver;
pub use observer::{Observer, Pass, PassOutcome};
pub use report::{Line, Progress, Report, nodes_per_second};
pub use settings::{Settings, Technique, Techniques};
#[doc(hidden)]
pub use tracing::{Exit, TreeEvent, Visit};
pub use transposition::OutOfMemory;
#[doc(hidden)]
pub use transposition::{Bound, Entry, TranspositionTable};

use self::budget::TimeBudget;
use self::root::Listener;
use self::time_manager::{SharedState, TimeManager};
use self::worker::Worker;
use crate::{Endgames, Evaluator, Game, Move, RankedMove, Score};

/// How many plies are left to search. Quiescence takes over at 0.
type Depth = i32;

/// The last iteration.
pub const MAX_DEPTH: u32 = 100;
/// More threads than this are not started.
pub const MAX_THREADS: usize = 1024;
/// The longest line, with extensions and quiescence.
const MAX_PLY: usize = 126;
/// A thread's stack that is ample for the deepest search.
pub const STACK_BYTES: usize = 8 << 20;

/// A search that is about to run.
///
/// On one thread it is deterministic: the same position, settings, [`Memory`] and node or depth
/// limit give the same tree.
#[must_use]
pub struct Search<'a, G, E> {
    position: &'a G,
    evaluator: &'a E,
    settings: Settings,
    limits: Limits,
    candidates: Option<&'a [Move]>,
    signals: Option<&'a Signals>,
    endgames: Option<&'a dyn Endgames<G>>,
    ranks: &'a [RankedMove],
}

impl<'a, G: Game, E: Evaluator<G>> Search<'a, G, E> {
    /// A search of every move of `position`, with the settings of play.
    pub fn new(position: &'a G, evaluator: &'a E, limits: Limits) -> Self {
        let settings = Settings::default();
        Self {
            position,
            evaluator,
            settings,
            limits,
            candidates: None,
            signals: None,
            endgames: None,
            ranks: &[],
        }
    }

    /// Uses other settings.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Chooses only among these moves.
    pub fn among(self, candidates: &'a [Move]) -> Self {
        Self { candidates: Some(candidates), ..self }
    }

    /// Lets another thread steer the search.
    pub fn signals(self, signals: &'a Signals) -> Self {
        Self { signals: Some(signals), ..self }
    }

    /// Takes the results of these endgame tablebases for the positions that they know.
    pub fn endgames(self, endgames: &'a dyn Endgames<G>) -> Self {
        Self { endgames: Some(endgames), ..self }
    }

    /// Orders the moves at the root as tablebases have ranked them.
    #[doc(hidden)]
    pub fn ranked(self, ranks: &'a [RankedMove]) -> Self {
        Self { ranks, ..self }
    }

    /// Searches until a limit is reached, and tells `progress` how it goes.
    ///
    /// However early it ends, the report has a move if there is one to choose. It runs on the
    /// caller's thread, which should have a stack of [`STACK_BYTES`].
    pub fn run(self, memory: &mut Memory, progress: impl FnMut(Progress<'_>)) -> Report {
        self.run_observed(memory, &mut (), progress)
    }

    /// [`run`](Self::run), under the eyes of an `observer`.
    pub fn run_observed(
        self,
        memory: &mut Memory,
        observer: &mut impl Observer<G>,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Report {
        self.run_threads(memory, observer, &mut progress)
    }

    fn run_threads<O: Observer<G>>(
        self,
        memory: &mut Memory,
        observer: &mut O,
        progress: Listener<'_>,
    ) -> Report {
        let unused = Signals::default();
        let shared = SharedState::new(self.signals.unwrap_or(&unused));
        let time = self.time_manager(&shared);
        let (table, histories, helpers) = memory.start_search(self.settings.threads);
        let search = &self;
        let mut report = thread::scope(|scope| {
            let mut running = Vec::new();
            for (histories, number) in helpers.iter_mut().zip(1..) {
                let time = TimeManager::for_helper(&shared);
                let help = move || {
                    Worker::<G, E, O>::new(search, table, histories, time, None)
                        .deepen_as_helper(number)
                };
                match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help) {
                    Ok(helper) => running.push(helper),
                    Err(error) => {
                        log::warn!("searching with {number} threads: {error}");
                        break;
                    }
                }
            }
            let report =
                Worker::new(search, table, histories, time, Some(observer)).deepen(progress);
            let voters = running.into_iter().filter(|_| search.takes_votes());
            voting::elect(report, voters.filter_map(|helper| helper.join().ok()).collect())
        });
        report.nodes = shared.nodes();
        report
    }

    /// Asks only whether the position reaches `beta` at the depth limit, which may be 0. The score
    /// is a bound on the side of `beta` that it lies on; `None` if another limit came first. It
    /// takes one thread and every move, whatever else was asked for.
    pub fn test(self, memory: &mut Memory, beta: Score) -> Option<Score> {
        let unused = Signals::default();
        let shared = SharedState::new(self.signals.unwrap_or(&unused));
        let (table, histories, _) = memory.start_search(1);
        Worker::<G, E, ()>::new(&self, table, histories, self.time_manager(&shared), None)
            .test(beta)
            .ok()
    }

    /// A helper knows only one line, and may have gone beyond a depth that was asked for.
    fn takes_votes(&self) -> bool {
        self.settings.lines <= 1 && self.limits.depth.is_none() && self.ranks.is_empty()
    }

    fn time_manager<'t>(&self, shared: &'t SharedState<'t>) -> TimeManager<'t> {
        let budget = TimeBudget::new(&self.limits, &self.settings.margins_of::<G>());
        TimeManager::for_main_thread(shared, self.limits, budget)
    }
}
