//! Searching one position of a game.

use liangyi_core::model::Odds;
use liangyi_core::search::{Limits, Line, Memory, Signals};
use liangyi_core::{Endgames, Game, Move, Outlook, Score, Side};
use liangyi_records::{GameRecord, Playable, Position, with_game};

use crate::Options;
use crate::player::Request;
use crate::tablebases::HasTablebases;

/// People turn a small lead into a win less surely than the engine does. By its own steep odds, the
/// noise of a short search would mark sound moves.
const LEAST_SPREAD: f32 = 120.0;

/// The move that was played is searched for this many nodes. That score stands until the next
/// position has been searched, and for good if the move ends the game.
const GLANCE_NODES: u64 = 2_000;

/// What is known of a position. Scores are for the side to move.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The best line that starts with another move than the game's.
    pub(super) rival: Option<Line>,
    /// The game's move, unless it is a null move or there is none.
    pub(super) played: Option<Line>,
    /// The result, if the game ends here.
    pub(super) ending: Option<Score>,
    /// The result that the endgame tables give.
    pub(super) outlook: Option<Outlook>,
    /// Whether the game's move takes no finding, however bad the others are.
    pub(super) is_obvious: bool,
    pub(super) pieces: usize,
}

impl Finding {
    pub(super) fn played_is_best(&self) -> bool {
        let score = |line: &Option<Line>| line.as_ref().map(|line| line.score);
        self.played.is_some() && score(&self.played) >= score(&self.rival)
    }

    fn best(&self) -> Option<&Line> {
        if self.played_is_best() { self.played.as_ref() } else { self.rival.as_ref() }
    }

    pub(super) fn best_moves(&self) -> &[Move] {
        self.best().map_or(&[], |line| &line.moves)
    }

    pub(super) fn score(&self) -> Score {
        self.best().map(|line| line.score).or(self.ending).unwrap_or(Score::DRAW)
    }

    /// Scores the game's move by the `next` position, and tells whether this one's score changed.
    pub(super) fn learn_from(&mut self, next: &Self) -> bool {
        let before = self.score();
        if let Some(played) = self.played.as_mut().filter(|_| next.ending.is_none()) {
            played.score = -next.score().delayed(1);
        }
        self.score() != before
    }
}

/// Searches the positions of one game, each owing nothing to the search before.
#[derive(Clone, Debug)]
pub struct Examiner {
    pub(super) record: GameRecord,
    pub(super) first_mover: Side,
    pub(super) odds: Odds,
    options: Options,
    limits: Limits,
}

impl Examiner {
    pub(super) fn new(record: &GameRecord, options: &Options, limits: Limits) -> Self {
        fn odds_of<G: Playable>(_: &G, options: &Options) -> Odds {
            let odds = options.odds::<G>();
            Odds { spread: odds.spread.map(|spread| spread.max(LEAST_SPREAD)), ..odds }
        }
        let (first_mover, odds) =
            with_game!(&record.start, |start| (start.side_to_move(), odds_of(start, options)));
        Self { record: record.clone(), first_mover, odds, options: options.clone(), limits }
    }

    /// `None` if the `signals` have stopped the search.
    pub fn examine(&self, ply: usize, memory: &mut Memory, signals: &Signals) -> Option<Finding> {
        let mut position = self.options.ruled(&self.record.start);
        let steps = &self.record.moves;
        with_game!(&mut position, |game| steps[..ply].iter().for_each(|step| step.play(game)));
        let mut finding = with_game!(&position, |game| self.survey(game, ply));
        if finding.ending.is_none() {
            let played = steps.get(ply).and_then(|step| step.mv);
            let mut others = with_game!(&position, |game| game.legal_moves().to_vec());
            others.retain(|&mv| Some(mv) != played);
            memory.clear();
            finding.rival = self.search(&position, others, self.limits, memory, signals);
            let glance = Limits::nodes(GLANCE_NODES);
            finding.played =
                self.search(&position, Vec::from_iter(played), glance, memory, signals);
        }
        (!signals.is_stopped()).then_some(finding)
    }

    /// What can be seen without a search.
    fn survey<G: HasTablebases>(&self, position: &G, ply: usize) -> Finding {
        let move_at = |ply: usize| self.record.moves.get(ply)?.mv;
        let moves = position.legal_moves().len();
        // People play on where the rules let them claim, so only the end of the game is ruled on.
        let verdict = position.verdict().filter(|_| ply == self.record.moves.len() || moves == 0);
        let ending = verdict.map(|verdict| match verdict.winner {
            None => Score::DRAW,
            Some(winner) if winner == position.side_to_move() => Score::mate_in(0),
            Some(_) => -Score::mate_in(0),
        });
        let is_obvious = |mv: Move| {
            let takes_last_mover =
                ply.checked_sub(1).and_then(move_at).is_some_and(|last| last.to() == mv.to());
            let is_plain_capture = position.gain(mv) > 0
                && position.exchange_reaches(mv, i32::from(!takes_last_mover));
            moves <= 2 || is_plain_capture
        };
        Finding {
            rival: None,
            played: None,
            ending,
            outlook: self.options.tablebases::<G>().outlook(position),
            is_obvious: move_at(ply).is_some_and(is_obvious),
            pieces: position.occupied_squares().count(),
        }
    }

    fn search(
        &self,
        position: &Position,
        moves: Vec<Move>,
        limits: Limits,
        memory: &mut Memory,
        signals: &Signals,
    ) -> Option<Line> {
        if moves.is_empty() {
            return None;
        }
        let mut request = Request::new(position.clone(), self.options.clone(), limits);
        (request.candidates, request.is_analysis) = (Some(moves), true);
        request.answer(memory, signals, &mut |_| ()).lines.into_iter().next()
    }
}
