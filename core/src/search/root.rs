//! The root: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;
use std::time::Duration;

use super::node::{Candidate, Role};
use super::picker::{Picker, Quiets};
use super::watch::Stopped;
use super::worker::{Searched, Window, Worker};
use super::{Depth, Line, MAX_DEPTH, Observer, Progress, Report, Technique, budget};
use crate::{Evaluator, Game, Move, MoveList, Prospect, Score};

/// Before this, news of each root move would only be noise.
const EXAMINING_AFTER: Duration = Duration::from_secs(3);
/// On the clock, a forced move is searched only this deep: for a score, and a move to ponder on.
const FORCED_MOVE_DEPTH: u32 = 6;
/// On the clock, a mate is played once the depth exceeds its length by this much.
const MATE_CONFIRMATION_PLIES: u32 = 8;

/// How a move that forfeits is ranked. A mate, after all, the opponent still has to find.
const WORSE_THAN_MATE: Score = Score::from_raw(-Score::mate_in(1).raw());

struct RootMove {
    mv: Move,
    /// Its place in the order before any search.
    first_place: usize,
    /// What the last search of it gave; `None` if it failed low.
    score: Option<Score>,
    is_lower_bound: bool,
    /// The score to show if the move forfeits the game.
    forfeit: Option<Score>,
    /// The play expected after it.
    sequel: MoveList,
    nodes: u64,
}

impl RootMove {
    fn line(&self) -> Option<Line> {
        let moves = [self.mv].into_iter().chain(self.sequel.iter().copied()).collect();
        Some(Line {
            moves,
            score: self.forfeit.unwrap_or(self.score?),
            is_lower_bound: self.is_lower_bound,
        })
    }
}

type Listener<'a> = &'a mut dyn FnMut(Progress<'_>);

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Deepens until a limit is reached, and gives the result.
    pub fn lead(mut self, progress: Listener<'_>) -> Report {
        let mut moves = self.root_moves();
        let Some(first) = moves.first() else { return Report::default() };
        let guess = Line { moves: vec![first.mv], score: self.evaluate(), is_lower_bound: false };
        let mut report = self.report(0, vec![guess]);

        for depth in 1..=self.watch.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            if self.iterate(&mut moves, depth, &report.lines, progress).is_err() {
                // A move that has overtaken the last iteration's choice is worth having.
                let is_new = Some(moves[0].mv) != report.best_move();
                let overtook = depth == 1 || (is_new && self.uses(Technique::HashMove));
                return match moves[0].line().filter(|_| overtook && report.lines.len() == 1) {
                    Some(line) => self.report(depth, vec![line]),
                    None => self.report(report.depth, report.lines),
                };
            }
            report = self.report(
                depth,
                moves.iter().take(self.lines()).filter_map(RootMove::line).collect(),
            );
            self.observer.iteration(&report);
            progress(Progress::Iteration(&report));
            if !self.wants_another_iteration(&moves, depth) {
                break;
            }
        }
        report
    }

    /// Deepens until dismissed. Every other helper starts a ply ahead, so that the threads differ.
    pub fn help(mut self, number: u32) {
        self.settings.lines = 1;
        let mut moves = self.root_moves();
        for depth in 1 + number % 2..=MAX_DEPTH {
            let Some(best) = moves.first().map(RootMove::line) else { return };
            if self.iterate(&mut moves, depth, best.as_slice(), &mut |_| ()).is_err() {
                return;
            }
        }
    }

    /// A zero-window search of the moves, as a node inside a tree would get.
    pub fn test(mut self, beta: Score) -> Searched {
        let (window, depth) =
            (Window::above(beta - 1), self.watch.limits.depth.unwrap_or(0).min(MAX_DEPTH) as Depth);
        // The shallower searches only order the moves.
        (1..=depth).try_fold(self.quiesce(Role::Cut, window, 0)?, |_, depth| {
            self.root_depth = depth;
            self.note_evaluation();
            let node = self.assess(Role::Cut, window, depth, self.probe());
            self.search_moves(&node)
        })
    }

    fn lines(&self) -> usize {
        self.settings.lines.max(1)
    }

    /// The moves to choose from. The first is fit to be played if there is no time to search.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let hash_move = self.probe().and_then(|entry| entry.best_move);
        let mut picker = Picker::new(self.settings.techniques, hash_move, [None; 2], Quiets::All);
        let mut moves: MoveList = std::iter::from_fn(|| picker.next(self))
            .filter(|mv| self.candidates.is_none_or(|candidates| candidates.contains(mv)))
            .collect();
        if self.position.plies_to_move_limit() == 1 {
            // Quiet moves all draw, so the first is kept. It should hang nothing if play goes on.
            moves.sort_by_cached_key(|&mv| self.best_capture_after(mv));
        }
        if let Some(safe) = moves.iter().position(|&mv| self.forfeit_after(mv).is_none()) {
            moves[..=safe].rotate_right(1);
        }
        let unsearched = |(first_place, mv): (usize, Move)| RootMove {
            mv,
            first_place,
            score: None,
            is_lower_bound: false,
            forfeit: None,
            sequel: MoveList::new(),
            nodes: 0,
        };
        moves.into_iter().enumerate().map(unsearched).collect()
    }

    /// The greatest piece that the opponent can profitably take after `mv`.
    fn best_capture_after(&mut self, mv: Move) -> i32 {
        self.position.make(mv);
        let replies = self.position.legal_moves().into_iter();
        let gains = replies
            .filter(|&reply| self.exchange_reaches(reply, 1))
            .map(|reply| self.position.gain(reply));
        let greatest = gains.max().unwrap_or(0);
        self.position.unmake();
        greatest
    }

    /// The score of `mv` if the arbiter would rule against it, at once or after the reply. Checked
    /// apart from the search, so that no pruning and no lack of depth can hide it.
    fn forfeit_after(&mut self, mv: Move) -> Option<Score> {
        let opponent = !self.position.side_to_move();
        let is_lost = |position: &G| {
            position.repetition(0).is_some_and(|verdict| verdict.winner == Some(opponent))
        };
        self.position.make(mv);
        let plies = if self.position.repetition(0).is_some() {
            is_lost(&self.position).then_some(1)
        } else {
            let replies = self.position.legal_moves();
            let wins = |reply: Move| {
                self.position.make(reply);
                let lost = is_lost(&self.position);
                self.position.unmake();
                lost
            };
            replies.into_iter().any(wins).then_some(2)
        };
        self.position.unmake();
        plies.map(|plies| -Score::forfeit_in(plies))
    }

    /// One iteration: finds the best move, then the best of the others, for as many lines as wanted.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        depth: u32,
        last: &[Line],
        progress: Listener<'_>,
    ) -> Result<(), Stopped> {
        self.root_depth = depth as Depth;
        if !self.uses(Technique::HashMove) {
            moves.sort_by_key(|root_move| root_move.first_place);
        }
        for settled in 0..self.lines().min(moves.len()) {
            self.aspire(moves, settled, last.get(settled).map(|line| line.score), progress)?;
            moves[..=settled].sort_by_key(|root_move| Reverse(root_move.score));
        }
        Ok(())
    }

    /// Searches with a narrow window around the `expected` score, and widens it until it holds.
    fn aspire(
        &mut self,
        moves: &mut [RootMove],
        settled: usize,
        expected: Option<Score>,
        progress: Listener<'_>,
    ) -> Result<(), Stopped> {
        let mut width = G::MARGINS.aspiration_window;
        let aspires =
            self.uses(Technique::Aspiration) && self.root_depth >= G::MARGINS.aspiration_depth;
        let around = |score: Score, width: i32| match score.is_decisive() {
            true => Window::FULL,
            false => Window {
                alpha: (score - width).max(Window::FULL.alpha),
                beta: (score + width).min(Window::FULL.beta),
            },
        };
        let mut window =
            expected.filter(|_| aspires).map_or(Window::FULL, |score| around(score, width));
        loop {
            let score = self.search_root(moves, settled, window, progress)?;
            width *= 2;
            if score <= window.alpha {
                window.alpha = around(score, width).alpha;
            } else if score >= window.beta {
                window.beta = around(score, width).beta;
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the moves after the `settled` ones, and brings the best to their front.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        settled: usize,
        mut window: Window,
        progress: Listener<'_>,
    ) -> Searched {
        self.note_evaluation();
        let node = self.assess(Role::Pv, window, self.root_depth, None);
        let moves = &mut moves[settled..];
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let mv = moves[index].mv;
            if self.watch.elapsed() >= EXAMINING_AFTER {
                progress(Progress::Examining {
                    depth: node.depth as u32,
                    mv,
                    number: settled + index + 1,
                });
            }
            let nodes_before = self.watch.nodes;
            let candidate = Candidate { mv, index, is_quiet: self.position.gain(mv) == 0 };
            let mut score = match self.uses(Technique::AlphaBeta) {
                true => self.search_move(&node, window, candidate)?,
                false => self.minimax_move(mv, node.depth)?,
            };
            let forfeit = if score > window.alpha { self.forfeit_after(mv) } else { None };
            if forfeit.is_some() {
                score = WORSE_THAN_MATE;
                self.frames[1].line.clear();
            }
            best = best.max(score);

            let root_move = &mut moves[index];
            root_move.nodes += self.watch.nodes - nodes_before;
            root_move.score = (score > window.alpha).then_some(score);
            if score > window.alpha {
                (root_move.is_lower_bound, root_move.forfeit) = (score >= window.beta, forfeit);
                root_move.sequel.clone_from(&self.frames[1].line);
                moves[..=index].rotate_right(1);
                window.alpha = score;
            }
            if score >= window.beta {
                break;
            }
        }
        if settled == 0 && self.candidates.is_none() && best != WORSE_THAN_MATE {
            self.store(node.window, node.depth, best, Some(moves[0].mv));
        }
        Ok(best)
    }

    fn wants_another_iteration(&mut self, moves: &[RootMove], depth: u32) -> bool {
        let limits = self.watch.limits;
        let mate = match moves[0].score.map(Score::prospect) {
            Some(Prospect::Mate { winning: true, plies }) => Some(plies),
            _ => None,
        };
        if mate.zip(limits.mate).is_some_and(|(plies, wanted)| plies.div_ceil(2) <= wanted) {
            return false;
        }
        let is_forced = moves.len() == 1 && depth >= FORCED_MOVE_DEPTH;
        let is_won = mate.is_some_and(|plies| depth >= plies + MATE_CONFIRMATION_PLIES);
        let stretch = if is_forced || is_won {
            0.0
        } else if self.uses(Technique::NodeShare) {
            budget::stretch(moves[0].nodes as f64 / self.watch.nodes.max(1) as f64)
        } else {
            1.0
        };
        self.watch.allows_iteration(stretch)
    }

    fn report(&mut self, depth: u32, lines: Vec<Line>) -> Report {
        Report {
            depth,
            selective_depth: self.deepest_ply as u32,
            nodes: self.watch.team_nodes(),
            elapsed: self.watch.elapsed(),
            hash_permille: self.table.permille_full(),
            lines,
        }
    }
}
