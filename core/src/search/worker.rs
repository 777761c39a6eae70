//! One thread's state, and the steps that every kind of node takes with it.

use super::corrections::Corrections;
use super::experience::Experience;
use super::history::{History, Mark};
use super::null_move::Passing;
use super::trail::Trail;
use super::variations::Variations;
use super::watch::{Stopped, Watch};
use super::{Depth, MAX_PLY, Margins, Observer, Search, Settings, Table, Technique};
use crate::{Change, Endgames, Evaluator, Game, Move, Score, cpu};

/// A score, unless the search was broken off.
pub(super) type Searched = Result<Score, Stopped>;

/// What is kept for each ply of the line being searched.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The static evaluation; `None` in check.
    pub eval: Option<Score>,
    /// What its correction has added to it.
    pub correction: i32,
    /// The last two quiet moves that cut off at this ply.
    pub killers: [Option<Move>; 2],
    /// How many nodes at this ply have lately cut off.
    pub cutoffs: u8,
    /// The move being searched from here, if it is a quiet one.
    pub quiet_move: Option<Mark>,
    /// How many passes in a row led here.
    pub passes: u8,
    pub trail: Trail,
}

pub(super) struct Worker<'a, G, E, O> {
    pub position: G,
    evaluator: E,
    pub observer: &'a mut O,
    pub settings: Settings,
    #[cfg(feature = "tuning")]
    margins: Margins,
    /// The moves that the root is confined to.
    pub candidates: Option<&'a [Move]>,
    pub endgames: Option<&'a dyn Endgames<G>>,
    pub table: &'a Table,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub watch: Watch<'a>,
    pub frames: [Frame; MAX_PLY + 2],
    pub variations: Variations,
    pub passing: Passing,
    pub ply: usize,
    pub deepest_ply: usize,
    pub root_depth: Depth,
    /// The arbiter let the game run past the move limit, so it cannot be counted on.
    pub ignores_move_limit: bool,
}

impl<'a, G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'a, G, E, O> {
    pub fn new(
        search: &Search<'a, G, E>,
        table: &'a Table,
        Experience { history, corrections }: &'a mut Experience,
        watch: Watch<'a>,
        observer: &'a mut O,
    ) -> Self {
        let mut evaluator = search.evaluator.clone();
        evaluator.reset(search.position);
        history.prepare::<G>();
        let mut frames = [Frame::default(); _];
        frames[0].trail = Trail::start(search.position);
        Self {
            position: search.position.clone(),
            evaluator,
            observer,
            settings: search.settings,
            #[cfg(feature = "tuning")]
            margins: search.settings.margins_of::<G>(),
            candidates: search.candidates,
            endgames: search.endgames,
            table,
            history,
            corrections,
            watch,
            frames,
            variations: Variations::new(),
            passing: Passing::default(),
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
        #[cfg(feature = "tuning")]
        return &self.margins;
        #[cfg(not(feature = "tuning"))]
        &G::MARGINS
    }

    #[inline(always)]
    pub fn trail(&self) -> &Trail {
        &self.frames[self.ply].trail
    }

    #[inline(always)]
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply]
    }

    /// Steps down the tree by a move.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Result<(), Stopped> {
        self.watch.count_node()?;
        let change = self.position.make(mv);
        self.evaluator.push(&change);
        self.descend(Some(mv), &change, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.evaluator.pop();
        self.unpass();
    }

    /// Steps down the tree by a pass.
    #[inline(always)]
    pub fn pass(&mut self) -> Result<(), Stopped> {
        self.watch.count_node()?;
        self.position.pass();
        self.table.prefetch(self.position.key());
        self.frame().quiet_move = None;
        let passes = self.frame().passes + 1;
        self.descend(None, &Change::default(), passes);
        Ok(())
    }

    #[inline(always)]
    pub fn unpass(&mut self) {
        self.position.unmake();
        self.ply -= 1;
    }

    #[inline(always)]
    fn descend(&mut self, mv: Option<Move>, change: &Change, passes: u8) {
        let trail = self.trail().after::<G>(change);
        self.observer.step(self.ply, mv);
        self.ply += 1;
        self.deepest_ply = self.deepest_ply.max(self.ply);
        (self.frame().passes, self.frame().trail) = (passes, trail);
        self.variations.clear(self.ply);
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Score {
        cpu::vectorised(
            #[inline(always)]
            || self.evaluator.evaluate(&self.position),
        )
    }

    #[inline(always)]
    pub fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        exchange_reaches(&self.position, mv, threshold)
    }
}

/// One tuned copy of the game's exchange evaluation, instead of one for each caller.
#[inline(always)]
pub(super) fn exchange_reaches<G: Game>(position: &G, mv: Move, threshold: i32) -> bool {
    cpu::tuned(
        #[inline(always)]
        || position.exchange_reaches(mv, threshold),
    )
}
