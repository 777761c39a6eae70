//! One thread's state, and the steps that every kind of node takes with it.

use super::correction_history::CorrectionHistory;
use super::eval_cache::EvalCache;
use super::histories::Histories;
use super::history_keys::HistoryKeys;
use super::null_move::NullMoveState;
use super::pv::PvStack;
use super::quiet_history::{HistoryIndex, QuietHistory};
use super::time_manager::{Stopped, TimeManager};
use super::{Depth, MAX_PLY, Margins, Observer, Search, Settings, Technique, TranspositionTable};
use crate::{Change, Endgames, Evaluator, Game, Knowledge, Move, RankedMove, Score, Square, cpu};

/// A score, unless the search was broken off.
pub(super) type Searched = Result<Score, Stopped>;

/// The search stack has one of these for each ply of the line being searched.
#[derive(Clone, Copy, Default)]
pub(super) struct StackEntry {
    /// The static evaluation; `None` in check.
    pub eval: Option<Score>,
    /// What its correction has added to it.
    pub correction: i32,
    /// The last two quiet moves that cut off at this ply.
    pub killers: [Option<Move>; 2],
    /// How many nodes at this ply have lately cut off.
    pub cutoffs: u8,
    /// The move being searched from here, if it is a quiet one.
    pub quiet_move: Option<HistoryIndex>,
    /// The plies by which the search of the move from here is reduced.
    pub reduction: u8,
    /// Where the move that led here ended.
    pub last_target: Option<Square>,
    /// How many passes in a row led here.
    pub passes: u8,
    pub keys: HistoryKeys,
    /// How many pieces are on the board.
    pub pieces: u8,
    /// What the tablebases have said.
    pub knowledge: Option<Knowledge>,
}

pub(super) struct Worker<'a, G, E, O> {
    pub position: G,
    evaluator: E,
    /// Only the main thread has one. Helpers are of the same type, and so share its machine code.
    pub observer: Option<&'a mut O>,
    pub settings: Settings,
    margins: Margins,
    /// The moves that the root is confined to.
    pub candidates: Option<&'a [Move]>,
    pub endgames: Option<&'a dyn Endgames<G>>,
    pub ranks: &'a [RankedMove],
    /// The tablebases are asked about positions with this many pieces or fewer.
    pub probed_pieces: u8,
    pub table: &'a TranspositionTable,
    pub history: &'a mut QuietHistory,
    pub corrections: &'a mut CorrectionHistory,
    pub evals: &'a mut EvalCache,
    pub time: TimeManager<'a>,
    pub stack: [StackEntry; MAX_PLY + 2],
    pub pv: PvStack,
    pub null_move_state: NullMoveState,
    pub ply: usize,
    pub deepest_ply: usize,
    pub root_depth: Depth,
    /// The arbiter let the game run past the move limit, so it cannot be counted on.
    pub ignores_move_limit: bool,
}

impl<'a, G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'a, G, E, O> {
    pub fn new(
        search: &Search<'a, G, E>,
        table: &'a TranspositionTable,
        Histories { history, corrections, evals }: &'a mut Histories,
        time: TimeManager<'a>,
        observer: Option<&'a mut O>,
    ) -> Self {
        let mut evaluator = search.evaluator.clone();
        evaluator.reset(search.position);
        let margins = search.settings.margins_of::<G>();
        history.prepare::<G>();
        history.age(margins.history_kept_percent);
        let mut stack = [StackEntry::default(); _];
        stack[0].keys = HistoryKeys::start(search.position);
        stack[0].pieces = search.position.mailbox().pieces().count() as u8;
        Self {
            position: search.position.clone(),
            evaluator,
            observer,
            settings: search.settings,
            margins,
            candidates: search.candidates,
            endgames: search.endgames,
            ranks: search.ranks,
            probed_pieces: probed_pieces(search.endgames),
            table,
            history,
            corrections,
            evals,
            time,
            stack,
            pv: PvStack::new(),
            null_move_state: NullMoveState::default(),
            ply: 0,
            deepest_ply: 0,
            root_depth: 0,
            ignores_move_limit: search.position.plies_to_move_limit() <= 0,
        }
    }

    #[inline(always)]
    pub fn uses(&self, technique: Technique) -> bool {
        self.settings.techniques.has(technique)
    }

    #[inline(always)]
    pub fn margins(&self) -> &Margins {
        &self.margins
    }

    #[inline(always)]
    pub fn keys(&self) -> &HistoryKeys {
        &self.stack[self.ply].keys
    }

    #[inline(always)]
    pub fn top(&mut self) -> &mut StackEntry {
        &mut self.stack[self.ply]
    }

    /// Steps down the tree by a move.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Result<(), Stopped> {
        self.time.count_node()?;
        self.evaluator.catch_up(&self.position);
        let change = self.position.make(mv);
        self.evaluator.push(&change);
        self.descend(Some(mv), &change, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.evaluator.pop();
        self.unmake_null_move();
    }

    /// Steps down the tree by a pass.
    #[inline(always)]
    pub fn make_null_move(&mut self) -> Result<(), Stopped> {
        self.time.count_node()?;
        self.position.pass();
        self.table.prefetch(self.table_key());
        self.top().quiet_move = None;
        let passes = self.top().passes + 1;
        self.descend(None, &Change::default(), passes);
        Ok(())
    }

    #[inline(always)]
    pub fn unmake_null_move(&mut self) {
        self.position.unmake();
        self.ply -= 1;
    }

    /// Takes back the line of a search that was broken off. The evaluator is of no more use.
    pub fn return_to_root(&mut self) {
        while self.ply > 0 {
            self.unmake_null_move();
        }
    }

    #[inline(always)]
    fn descend(&mut self, mv: Option<Move>, change: &Change, passes: u8) {
        let keys = self.keys().after::<G>(change);
        let captures = change.lifted[1].is_some() && change.placed[1].is_none();
        let pieces = self.top().pieces - u8::from(captures);
        if let Some(observer) = &mut self.observer {
            observer.step(self.ply, mv);
        }
        self.ply += 1;
        self.deepest_ply = self.deepest_ply.max(self.ply);
        (self.top().passes, self.top().keys, self.top().pieces) = (passes, keys, pieces);
        self.top().last_target = mv.map(Move::to);
        self.pv.clear(self.ply);
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Score {
        let key = self.position.key();
        let eval = self.evals.find(key).unwrap_or_else(|| {
            let eval = cpu::vectorised(
                #[inline(always)]
                || self.evaluator.evaluate(&self.position),
            );
            self.evals.store(key, eval);
            eval
        });
        match self.top().knowledge {
            Some(Knowledge::Evaluation(better)) => better,
            Some(Knowledge::Bonus(bonus)) => eval + bonus,
            _ => eval,
        }
    }

    /// How much the last move has cost the side that made it, by the static evaluation.
    #[inline(always)]
    pub fn cost_of_last_move(&self) -> Option<i32> {
        let (ours, theirs) = self.stack[self.ply].eval.zip(self.stack[self.ply - 1].eval)?;
        Some(ours - -theirs)
    }

    #[inline(always)]
    pub fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        see_ge(&self.position, mv, threshold)
    }
}

pub(super) fn probed_pieces<G>(endgames: Option<&dyn Endgames<G>>) -> u8 {
    endgames.map_or(0, |tables| tables.most_pieces().try_into().unwrap_or(u8::MAX))
}

/// Whether a move's static exchange evaluation (SEE) is at least `threshold`: one tuned copy,
/// instead of one for each caller.
#[inline(always)]
pub(super) fn see_ge<G: Game>(position: &G, mv: Move, threshold: i32) -> bool {
    cpu::tuned(
        #[inline(always)]
        || position.exchange_reaches(mv, threshold),
    )
}
