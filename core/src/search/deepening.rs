//! Iterative deepening: one iteration after another, for as long as the limits allow.

use super::node::NodeType;
use super::root::Listener;
use super::root_moves::RootMove;
use super::window::Window;
use super::worker::{Searched, Worker};
use super::{Depth, Line, MAX_DEPTH, Observer, Progress, Report, Technique, budget};
use crate::{Evaluator, Game, Prospect, Score};

/// On the clock, a forced move is searched only this deep: for a score, and a move to ponder on.
const FORCED_MOVE_DEPTH: u32 = 6;
/// On the clock, a mate is played once the depth exceeds its length by this much.
const MATE_CONFIRMATION_PLIES: u32 = 8;

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Deepens until a limit is reached, and gives the result.
    pub fn deepen(mut self, progress: Listener<'_>) -> Report {
        let mut moves = self.root_moves();
        let Some(first) = moves.first() else { return Report::default() };
        let score =
            first.ranked.as_ref().and_then(|it| it.score).unwrap_or_else(|| self.evaluate());
        let guess = Line { moves: vec![first.mv], score, is_lower_bound: false, is_draw: false };
        let mut report = self.report(0, vec![guess]);
        let mut stable_iterations: usize = 0;

        for depth in 1..=self.time.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            if self.iterate(&mut moves, depth, &report.lines, progress).is_err() {
                self.return_to_root();
                // A move that has overtaken the last iteration's choice is worth having.
                let is_new = Some(moves[0].mv) != report.best_move();
                let overtook = depth == 1 || (is_new && self.uses(Technique::HashMove));
                return match moves[0].line().filter(|_| overtook && report.lines.len() == 1) {
                    Some(line) => self.report(depth, vec![line]),
                    None => self.report(report.depth, report.lines),
                };
            }
            let is_stable = Some(moves[0].mv) == report.best_move();
            stable_iterations = if is_stable { stable_iterations + 1 } else { 0 };
            let fall = report.score().zip(moves[0].score).map_or(0, |(last, now)| last - now);
            let lines = moves.iter().take(self.wanted_lines()).filter_map(RootMove::line).collect();
            report = self.report(depth, lines);
            self.observer.iter_mut().for_each(|observer| observer.iteration(&report));
            progress(Progress::Iteration(&report));
            let stretch = self.stretch(&moves[0], stable_iterations, fall);
            if !self.wants_another_iteration(&moves, &report, stretch) {
                break;
            }
        }
        report
    }

    /// Deepens until the main thread is done (Lazy SMP), and gives its last whole iteration. Every
    /// other helper starts a ply ahead, so that the threads differ.
    pub fn deepen_as_helper(mut self, number: u32) -> Report {
        self.settings.lines = 1;
        let (mut moves, mut report) = (self.root_moves(), Report::default());
        for depth in 1 + number % 2..=MAX_DEPTH {
            if moves.is_empty()
                || self.iterate(&mut moves, depth, &report.lines, &mut |_| ()).is_err()
            {
                break;
            }
            report = self.report(depth, moves[0].line().into_iter().collect());
        }
        report
    }

    /// A zero-window search of the moves, as a node inside a tree would get.
    pub fn test(mut self, beta: Score) -> Searched {
        let (window, depth) =
            (Window::above(beta - 1), self.time.limits.depth.unwrap_or(0).min(MAX_DEPTH) as Depth);
        // The shallower searches only order the moves.
        (1..=depth).try_fold(self.quiesce(NodeType::Cut, window, 0)?, |_, depth| {
            self.root_depth = depth;
            self.static_eval();
            let node = self.describe_node(NodeType::Cut, window, depth, self.probe());
            self.search_moves(&node)
        })
    }

    /// The factor by which the doubt about the `best` move stretches the time for it.
    fn stretch(&self, best: &RootMove, stable_iterations: usize, fall: i32) -> f64 {
        let share = best.nodes as f64 / self.time.nodes.max(1) as f64;
        let margins = self.margins();
        let factors = [
            (Technique::NodeShare, budget::stretch_for_share(margins, share)),
            (Technique::Stability, budget::stretch_for_stability(margins, stable_iterations, fall)),
        ];
        factors.iter().filter(|factor| self.uses(factor.0)).map(|factor| factor.1).product()
    }

    fn wants_another_iteration(
        &mut self,
        moves: &[RootMove],
        report: &Report,
        stretch: f64,
    ) -> bool {
        let (limits, depth) = (self.time.limits, report.depth);
        let mate = match report.score().map(Score::prospect) {
            Some(Prospect::Mate { winning: true, plies }) => Some(plies),
            _ => None,
        };
        if mate.zip(limits.mate).is_some_and(|(plies, wanted)| plies.div_ceil(2) <= wanted) {
            return false;
        }
        let has_rival = moves.get(1).is_some_and(|next| next.rank() == moves[0].rank());
        let is_forced = (!has_rival || moves[0].is_solved()) && depth >= FORCED_MOVE_DEPTH;
        let is_won = mate.is_some_and(|plies| depth >= plies + MATE_CONFIRMATION_PLIES);
        self.time.allows_iteration(if is_forced || is_won { 0.0 } else { stretch })
    }

    fn report(&mut self, depth: u32, mut lines: Vec<Line>) -> Report {
        let draw = Score::DRAW - self.settings.contempt;
        for line in &mut lines {
            line.is_draw |= line.score == draw && self.ends_in_draw(&line.moves);
            line.score = if line.is_draw { draw } else { line.score };
        }
        let nodes = self.time.total_nodes();
        Report {
            depth,
            selective_depth: self.deepest_ply as u32,
            nodes,
            elapsed: self.time.elapsed(),
            hash_permille: self.table.permille_full(nodes),
            tablebase_hits: self.time.tablebase_hits() + self.ranks.len() as u64,
            lines,
        }
    }
}
