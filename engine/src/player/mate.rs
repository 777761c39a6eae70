//! Seeking a mate. The solver and the search take turns: the one is far quicker along forcing
//! lines, and the other finds quiet plans, and a move to play when there is no mate.

use std::time::Duration;

use liangyi_core::search::{Limits, Memory, Progress, Report, Signals};
use liangyi_core::solver::{Answer, Scope, Solver};
use liangyi_core::{Game, Prospect, Score};
use web_time::Instant;

use super::{Remark, Request};
use crate::{Playable, with_game};

/// The nodes of each one's first turn. They double with every round.
const FIRST_TURN: u64 = 100_000;
/// Once it has a mate, the solver seeks a shorter one for as many nodes again, or at least these.
const LEAST_SHORTENING: u64 = 10_000;
/// On the clock, a mate is sought for one part in this many of the time left.
const CLOCK_PARTS: u32 = 20;

impl Request {
    /// [`answer`](Self::answer), but with the solver's help if the limits ask for a mate. The
    /// solver gives only one line, and none in a game that is played on past its end.
    #[doc(hidden)]
    pub fn answer_or_prove(
        &self,
        memory: &mut Memory,
        signals: &Signals,
        tell: &mut dyn FnMut(Remark<'_>),
    ) -> Report {
        let can_help = || {
            self.options.settings().lines == 1
                && with_game!(&self.position, |position| position.verdict().is_none())
        };
        let Some(moves) = self.limits.mate.filter(|_| can_help()) else {
            return self.answer(memory, signals, tell);
        };
        let mut hunt = Hunt::new(self, moves, signals);
        with_game!(&self.position, |position| hunt.run(position, memory, tell))
    }
}

/// What is left of a request's limits as the turns go by.
struct Hunt<'a> {
    request: &'a Request,
    signals: &'a Signals,
    /// The longest mate that is wanted.
    moves: u32,
    nodes: u64,
    time_left: Option<Duration>,
    last_turn_ended: Instant,
    /// The deepest report of the search.
    best: Option<Report>,
}

impl<'a> Hunt<'a> {
    fn new(request: &'a Request, moves: u32, signals: &'a Signals) -> Self {
        let Limits { move_time, clock, overhead, .. } = request.limits;
        let time = move_time.into_iter().chain(clock.map(|it| it.remaining / CLOCK_PARTS)).min();
        let time_left = time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let last_turn_ended = request.asked;
        Self { request, signals, moves, nodes: 0, time_left, last_turn_ended, best: None }
    }

    fn run<G: Playable>(
        &mut self,
        position: &G,
        memory: &mut Memory,
        tell: &mut dyn FnMut(Remark<'_>),
    ) -> Report {
        let mut solver = self.solver(position);
        let mut turn = FIRST_TURN;
        loop {
            // Half of what is left is kept for the search, so that there is a move.
            let mut limits = self.limits(turn, 2);
            limits.mate = Some(self.moves);
            let answer = self.prove(&mut solver, limits);
            if let Answer::Mate(_) = answer {
                let limits = self.limits(solver.nodes().max(LEAST_SHORTENING), 1);
                self.prove(&mut solver, limits);
            }
            if let Some(report) = solver.report() {
                return self.with_totals(report);
            }
            let has_finished = self.search(turn, memory, tell);
            if has_finished || answer == Answer::NoMate || self.is_spent() {
                let report = self.best.take().unwrap_or_default();
                return self.with_totals(report);
            }
            turn = turn.saturating_mul(2);
        }
    }

    fn solver<G: Playable>(&self, position: &G) -> Solver<G> {
        let Request { limits, options, candidates, .. } = self.request;
        let mut scope = Scope::default();
        scope.within = Some(self.moves.min(limits.depth.unwrap_or(u32::MAX).div_ceil(2)));
        let solver = Solver::new(position, scope, options.hash_megabytes());
        match candidates {
            Some(candidates) => solver.among(candidates),
            None => solver,
        }
    }

    fn prove<G: Playable>(&mut self, solver: &mut Solver<G>, limits: Limits) -> Answer {
        let nodes_before = solver.nodes();
        let answer = G::run_solver(solver, limits, self.signals);
        self.end_turn(solver.nodes() - nodes_before);
        answer
    }

    /// The search's turn. It starts again from depth 1, but its hash table soon brings it back.
    /// Returns whether it has nothing more to do.
    fn search(&mut self, turn: u64, memory: &mut Memory, tell: &mut dyn FnMut(Remark<'_>)) -> bool {
        let mut request = self.request.clone();
        (request.limits, request.asked) = (self.limits(turn, 1), Instant::now());
        (request.limits.depth, request.limits.mate) = (self.request.limits.depth, Some(self.moves));
        let known_depth = self.best.as_ref().map_or(0, |best| best.depth);
        let report = request.answer(memory, self.signals, &mut |remark| match remark {
            Remark::Progress(Progress::Iteration(report)) if report.depth > known_depth => {
                tell(Remark::Progress(Progress::Iteration(&self.with_totals_so_far(report))));
            }
            Remark::Progress(Progress::Iteration(_)) => {}
            Remark::Warning(_) if self.best.is_some() => {}
            _ => tell(remark),
        });
        self.end_turn(report.nodes);
        let has_mate = self.is_wanted(report.score());
        let has_finished = has_mate || Some(report.nodes) < request.limits.nodes;
        if has_mate || report.depth >= known_depth {
            self.best = Some(report);
        }
        has_finished
    }

    fn is_wanted(&self, score: Option<Score>) -> bool {
        matches!(
            score.map(Score::prospect),
            Some(Prospect::Mate { winning: true, plies }) if plies.div_ceil(2) <= self.moves
        )
    }

    /// The limits of a turn of so many `nodes`, which may take one of so many `parts` of what is left.
    fn limits(&self, nodes: u64, parts: u32) -> Limits {
        let mut limits = Limits::nodes(nodes.min(self.nodes_left() / u64::from(parts)));
        limits.move_time = self.time_left.map(|time| time / parts);
        limits
    }

    fn nodes_left(&self) -> u64 {
        self.request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes)
    }

    fn end_turn(&mut self, nodes: u64) {
        self.nodes += nodes;
        let began = std::mem::replace(&mut self.last_turn_ended, Instant::now());
        if !self.signals.is_pondering() {
            self.time_left = self.time_left.map(|time| time.saturating_sub(began.elapsed()));
        }
    }

    fn is_spent(&self) -> bool {
        self.signals.is_stopped()
            || self.nodes_left() == 0
            || self.time_left == Some(Duration::ZERO)
    }

    /// The report of a turn that is going on, with the nodes of the earlier ones.
    fn with_totals_so_far(&self, report: &Report) -> Report {
        let mut total = self.with_totals(report.clone());
        total.nodes += report.nodes;
        total
    }

    fn with_totals(&self, mut report: Report) -> Report {
        (report.nodes, report.elapsed) = (self.nodes, self.request.asked.elapsed());
        report
    }
}
