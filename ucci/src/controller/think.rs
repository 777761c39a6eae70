//! From a request for a move to a search, and from the search's progress to events.

use std::fmt;
use std::time::{Duration, Instant};

use liangyi_core::model::Chances;
use liangyi_core::search::{Memory, Progress, Report, Signals, Technique};
use liangyi_core::{Coordinates, Evaluator, Game, Move, Score};

use super::lag::LagMeter;
use crate::command::Go;
use crate::event::{Event, Variation};
use crate::player::{Remark, Request};
use crate::{GameKind, Options, Playable, Position, with_game};

/// How long to think when a move is wanted but no limit applies.
const A_MOMENT: Duration = Duration::from_millis(100);
/// A mate in this many moves can be sought with no pruning at all.
const SHORT_MATE: u32 = 3;

/// The move that a search chose.
pub(super) struct Choice {
    pub mv: Move,
    pub best_move: String,
    pub ponder_move: Option<String>,
    pub score: Score,
    /// Whether the rules call the game drawn once the move is played.
    pub draws: bool,
    /// What to tell just before the move, unless it has only just been told.
    pub thought: Option<Event>,
}

/// A search, ready to be sent to the working thread.
pub(super) struct Task {
    request: Request,
    style: Coordinates,
    /// Whether the result may be kept back for a while.
    may_wait: bool,
}

impl Task {
    /// Also settles `go.limits`, now that the side to move is known.
    pub fn new(
        position: Position,
        style: Coordinates,
        go: &mut Go,
        wanted: &[Move],
        bans: &[Move],
        options: &Options,
        asked: Instant,
    ) -> Self {
        let (side, legal) = with_game!(&position, |game| (game.side_to_move(), game.legal_moves()));
        let mut candidates: Vec<Move> =
            legal.iter().copied().filter(|mv| !bans.contains(mv)).collect();
        if candidates.iter().any(|mv| wanted.contains(mv)) {
            candidates.retain(|mv| wanted.contains(mv));
        }

        let (limits, mut options) = (&mut go.limits, options.clone());
        limits.clock = limits.clock.or(go.clocks[side.index()]);
        if go.infinite {
            (limits.clock, limits.move_time) = (None, None);
        } else if limits.is_unbounded() {
            limits.move_time = Some(A_MOMENT);
        }
        if let Some(moves) = limits.mate {
            // Problems are full of zugzwang.
            options.switch(Technique::NullMove, false);
            let depth = if moves <= SHORT_MATE {
                options.prune_nothing();
                2 * moves
            } else {
                // Reductions can hide a mate, so look well beyond it.
                moves.saturating_mul(4).saturating_add(8)
            };
            limits.depth = limits.depth.or(Some(depth));
        }
        limits.clock.iter_mut().for_each(|clock| clock.will_ponder = options.interface.will_ponder);
        limits.overhead = options.overhead();
        let is_analysis = go.infinite || options.interface.is_analysing || limits.mate.is_some();
        let candidates = (candidates.len() < legal.len()).then_some(candidates);
        let mut request = Request::new(position, options, *limits);
        (request.candidates, request.is_analysis, request.asked) = (candidates, is_analysis, asked);
        Self { request, style, may_wait: go.infinite || go.ponder }
    }

    pub fn allow_for_lag(&mut self, meter: &mut LagMeter) {
        let Request { position, limits, asked, .. } = &mut self.request;
        let lag = meter.begin_turn(position, limits.clock, *asked);
        limits.clock.iter_mut().for_each(|clock| clock.lag = lag);
    }

    pub fn game(&self) -> GameKind {
        self.request.position.game()
    }

    pub fn run(
        &self,
        memory: &mut Memory,
        signals: &Signals,
        tell: &dyn Fn(Event),
    ) -> Option<Choice> {
        with_game!(&self.request.position, |position| self.search(position, memory, signals, tell))
    }

    fn search<G: Playable>(
        &self,
        position: &G,
        memory: &mut Memory,
        signals: &Signals,
        tell: &dyn Fn(Event),
    ) -> Option<Choice> {
        let (game, options) = (self.game(), &self.request.options);
        let odds = options.odds::<G>();
        let thought = |report: &Report| {
            let lines = report.lines.iter().map(|line| Variation {
                moves: position.write_line(&line.moves, self.style),
                chances: options.interface.shows_chances.then(|| match line.is_draw {
                    true => Chances { win: 0.0, draw: 1.0, loss: 0.0 },
                    false => odds.chances(line.score, position.occupied_squares().count()),
                }),
            });
            Event::Thought { game, report: report.clone(), lines: lines.collect() }
        };
        let mut last_told: Option<Report> = None;
        let report = self.request.answer_or_prove(memory, signals, &mut |remark| match remark {
            Remark::Progress(Progress::Iteration(report)) => {
                tell(thought(last_told.insert(report.clone())))
            }
            Remark::Progress(Progress::Examining { depth, mv, number, .. }) => {
                tell(Event::Examining { depth, mv: position.write_move(mv, self.style), number });
            }
            Remark::BookMove => tell(Event::Message("book move".into())),
            Remark::Warning(warning) => tell(Event::Message(warning)),
            _ => {}
        });

        let Some(best) = report.lines.first() else {
            tell(Event::StaticScore { game, score: static_score(position, options) });
            return None;
        };
        let mut after = position.clone();
        after.make(best.moves[0]);
        Some(Choice {
            mv: best.moves[0],
            best_move: position.write_move(best.moves[0], self.style),
            ponder_move: best.moves.get(1).map(|&reply| after.write_move(reply, self.style)),
            score: best.score,
            thought: (self.may_wait || last_told.as_ref() != Some(&report))
                .then(|| thought(&report)),
            draws: after.verdict().is_some_and(|verdict| verdict.winner.is_none()),
        })
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "searching {} with {:?}", self.request.position.fen(), self.request.limits)
    }
}

/// The evaluation, or the result where there is no move.
pub(super) fn static_score<G: Playable>(position: &G, options: &Options) -> Score {
    match position.verdict().filter(|_| position.legal_moves().is_empty()) {
        Some(verdict) if verdict.winner.is_some() => -Score::mate_in(0),
        Some(_) => Score::DRAW,
        None => options.usable_evaluation().evaluate_afresh(position),
    }
}
