//! Choosing a move as the options ask: from a book, by the tables, at a level, or in full earnest.

mod book;
mod level;
mod mate;

use liangyi_core::search::{Limits, Memory, Progress, Report, Search, Signals};
use liangyi_core::{Endgames, Move};
use web_time::Instant;

#[doc(hidden)]
pub use self::book::book_moves;
pub(crate) use self::book::{BookChoice, paths as book_paths};
pub use self::level::MAX_LEVEL;
pub(crate) use self::level::{ELO_RANGE, Handicap};
use crate::tablebases::HasTablebases;
use crate::{Options, Position, with_game};

/// A book move is searched this deep, for a score and a reply to ponder on.
const BOOK_MOVE_DEPTH: u32 = 4;

/// Search information: what a player has to tell while it thinks.
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias = "info")]
pub enum Remark<'a> {
    /// How the search goes.
    Progress(Progress<'a>),
    /// The move comes from a book.
    BookMove,
    /// A file that the options name is of no use, and the player goes on without it.
    Warning(String),
}

/// A request for a move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The position, with its history and its rules.
    pub position: Position,
    /// The engine's options.
    pub options: Options,
    /// When to stop.
    pub limits: Limits,
    /// The only moves to choose from; `None` is every legal one.
    pub candidates: Option<Vec<Move>>,
    /// Whether the truth is wanted and not a move to play: then there is no book and no level.
    pub is_analysis: bool,
    /// When the clock began to run.
    #[doc(hidden)]
    pub asked: Instant,
}

impl Request {
    /// A request for a move to play. Its clock runs from now.
    pub fn new(position: Position, options: Options, limits: Limits) -> Self {
        Self {
            position,
            options,
            limits,
            candidates: None,
            is_analysis: false,
            asked: Instant::now(),
        }
    }

    /// Thinks. The first line of the report is the choice.
    pub fn answer(
        &self,
        memory: &mut Memory,
        signals: &Signals,
        tell: &mut dyn FnMut(Remark<'_>),
    ) -> Report {
        with_game!(&self.position, |position| self.answer_in(position, memory, signals, tell))
    }

    fn answer_in<G: HasTablebases>(
        &self,
        position: &G,
        memory: &mut Memory,
        signals: &Signals,
        tell: &mut dyn FnMut(Remark<'_>),
    ) -> Report {
        let mut warn = |warning: String| tell(Remark::Warning(warning));
        self.options.model_warning(&self.position).into_iter().for_each(&mut warn);
        let (mut limits, mut settings) = (self.limits, self.options.settings());
        let mut moves = self.candidates.clone().unwrap_or_else(|| position.legal_moves().to_vec());
        let handicap = self.options.handicap().filter(|_| !self.is_analysis);
        let book_move = book::choose(self, position, &moves, &mut warn);
        let tables =
            handicap.is_none_or(|it| it.is_full_strength()).then(|| self.options.tablebases::<G>());
        if let Some(mv) = book_move {
            tell(Remark::BookMove);
            let depth = limits.depth.map_or(BOOK_MOVE_DEPTH, |depth| depth.min(BOOK_MOVE_DEPTH));
            (moves, limits.depth) = (vec![mv], Some(depth));
        }
        let ranks = tables
            .as_ref()
            .and_then(|tables| tables.rank_moves(position, &moves, !self.is_analysis));
        handicap.iter().for_each(|handicap| handicap.apply(&mut limits, &mut settings));
        if self.is_analysis {
            settings.contempt = 0;
        }

        let evaluator = self.options.usable_evaluation();
        // A book or a hash table may have taken some of the time.
        limits.overhead = limits.overhead.saturating_add(self.asked.elapsed());
        let mut search =
            Search::new(position, &evaluator, limits).settings(settings).signals(signals);
        if moves.len() < position.legal_moves().len() {
            search = search.among(&moves);
        }
        if let Some(tables) = &tables {
            search = search.endgames(tables).ranked(ranks.as_deref().unwrap_or_default());
        }
        let warn_of_tables = |tell: &mut dyn FnMut(Remark<'_>)| {
            tables.iter().flat_map(|it| it.take_warnings()).map(Remark::Warning).for_each(tell);
        };
        warn_of_tables(tell);
        let mut report = G::run_search(search, memory, &mut |progress| {
            // A handicapped player's best line is not the one that it will play.
            if handicap.is_none() {
                tell(Remark::Progress(progress));
            }
        });
        warn_of_tables(tell);
        if let Some(handicap) = handicap {
            handicap.choose(&mut report, self.options.settings().lines);
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use liangyi_core::search::Clock;

    use super::*;
    use crate::GameKind;

    #[test]
    fn the_time_before_the_search_counts_on_the_clock() {
        let (mut limits, spent) = (Limits::depth(4), Duration::from_secs(20));
        limits.clock = Some(Clock::new(spent, Duration::ZERO));
        let mut request =
            Request::new(Position::start(GameKind::Chess), Options::default(), limits);
        let depth = |request: &Request| {
            request.answer(&mut Memory::default(), &Signals::default(), &mut |_| ()).depth
        };
        assert_eq!(depth(&request), 4);
        request.asked -= spent;
        assert_eq!(depth(&request), 1);
    }
}
