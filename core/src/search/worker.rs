//! One thread's state, and the steps that every kind of node takes with it.

use super::history::{History, Trail};
use super::null_move::Passing;
use super::watch::{Stopped, Watch};
use super::{Bound, Depth, Entry, MAX_PLY, Margins, Observer, Search, Settings, Table, Technique};
use crate::{
    Change, Endgames, Evaluator, Game, Move, MoveList, Reason, Score, Side, Square, Verdict, cpu,
    game, zobrist,
};

/// Stored scores know nothing of the move limit, so they are not trusted this close to it.
const NEAR_MOVE_LIMIT: i32 = 10;
/// With fewer plies than this to the move limit, a search may reach it.
const MOVE_LIMIT_IN_SIGHT: i32 = 50;

const TABLE_WIN: i32 = 15_000;

/// A score, unless the search was broken off.
pub(super) type Searched = Result<Score, Stopped>;

/// The scores that matter: one at or below `alpha` fails low, one at or above `beta` cuts off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self =
        Self { alpha: Score::from_raw(-Score::INFINITE.raw()), beta: Score::INFINITE };

    /// The zero window that asks whether a score exceeds `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The window as the opponent sees it.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// What a `score` that was searched with this window says.
    #[inline(always)]
    fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score <= self.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }
}

/// What is kept for each ply of the line being searched.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The static evaluation; `None` in check.
    pub eval: Option<Score>,
    /// The last two quiet moves that cut off at this ply.
    pub killers: [Option<Move>; 2],
    /// How many passes in a row led here.
    pub passes: u8,
    pub trail: Trail,
    /// The best line from here.
    pub line: MoveList,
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
    endgames: Option<&'a dyn Endgames<G>>,
    pub table: &'a Table,
    pub history: &'a mut History,
    pub watch: Watch<'a>,
    pub frames: Vec<Frame>,
    pub passing: Passing,
    pub ply: usize,
    pub deepest_ply: usize,
    pub root_depth: Depth,
    /// The arbiter let the game run past the move limit, so it cannot be counted on.
    ignores_move_limit: bool,
}

impl<'a, G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'a, G, E, O> {
    pub fn new(
        search: &Search<'a, G, E>,
        table: &'a Table,
        history: &'a mut History,
        watch: Watch<'a>,
        observer: &'a mut O,
    ) -> Self {
        let mut evaluator = search.evaluator.clone();
        evaluator.reset(search.position);
        let mut frames: Vec<Frame> = Vec::new();
        frames.resize_with(MAX_PLY + 2, Frame::default);
        frames[0].trail = Trail::start(search.position);
        Self {
            position: search.position.clone(),
            evaluator,
            observer,
            settings: search.settings,
            #[cfg(feature = "tuning")]
            margins: {
                let mut margins = G::MARGINS;
                let changes = margins.values_mut().zip(search.settings.margins);
                changes.for_each(|(margin, other)| *margin = other.unwrap_or(*margin));
                margins
            },
            candidates: search.candidates,
            endgames: search.endgames,
            table,
            history,
            watch,
            frames,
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

    /// Sends for the hash entry that `mv` leads to, long before it is needed. The key is wrong for
    /// special moves, which costs only time.
    #[inline(always)]
    pub fn anticipate(&self, mv: Move) {
        let mailbox = self.position.mailbox();
        let key =
            |from: Square, at: Square| mailbox[from].map_or(0, |piece| zobrist::piece(piece, at));
        let pieces = key(mv.from(), mv.from()) ^ key(mv.from(), mv.to()) ^ key(mv.to(), mv.to());
        self.table.prefetch(self.position.key() ^ pieces ^ zobrist::turn(Side::Second));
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
        self.frame().line.clear();
    }

    /// Makes `mv`, followed by the line just searched below it, the best line from here.
    #[inline]
    pub fn extend_line(&mut self, mv: Move) {
        if let [here, below, ..] = &mut self.frames[self.ply..] {
            here.line.clear();
            here.line.push(mv);
            here.line.extend_from_slice(&below.line);
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Score {
        cpu::tuned(
            #[inline(always)]
            || self.evaluator.evaluate(&self.position),
        )
    }

    /// Notes the corrected evaluation, which a position in check does not have. Doing this before
    /// [`probe`](Self::probe) gives the hash entry time to arrive from memory.
    #[inline(always)]
    pub fn note_evaluation(&mut self) -> Option<Score> {
        self.frame().eval = if self.position.in_check() {
            None
        } else {
            let correction = self.history.correction(self.trail(), self.position.side_to_move());
            Some(self.evaluate() + correction)
        };
        self.frame().eval
    }

    #[inline(always)]
    pub fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        exchange_reaches(&self.position, mv, threshold)
    }

    /// The score of a position where the line ends: by a rule, or for lack of room.
    #[inline(always)]
    pub fn final_score(&mut self) -> Option<Score> {
        match game::claim(&self.position, self.ply) {
            Some(claim) if !(claim.reason == Reason::MoveLimit && self.ignores_move_limit) => {
                Some(self.score_of_claim(claim))
            }
            _ => (self.ply >= MAX_PLY).then(|| self.evaluate()),
        }
    }

    /// The score that the endgame tables give: for a win, above any evaluation and below any mate.
    #[inline(always)]
    pub fn endgame_score(&self) -> Option<Score> {
        let result = self.endgames?.result(&self.position)?;
        Some(Score::estimate(result as i32 * (TABLE_WIN - self.ply as i32)))
    }

    #[cold]
    fn score_of_claim(&self, claim: Verdict) -> Score {
        if claim.reason != Reason::Repetition && self.position.legal_moves().is_empty() {
            self.score_without_moves()
        } else {
            self.score_of(claim, Score::forfeit_in(self.ply))
        }
    }

    pub fn score_without_moves(&self) -> Score {
        self.score_of(game::without_moves(&self.position), Score::mate_in(self.ply))
    }

    fn score_of(&self, verdict: Verdict, win: Score) -> Score {
        match verdict.winner {
            None if self.ply.is_multiple_of(2) => Score::DRAW - self.settings.contempt,
            None => Score::DRAW + self.settings.contempt,
            Some(winner) if winner == self.position.side_to_move() => win,
            Some(_) => -win,
        }
    }

    /// The position's key, altered when the move limit is in sight: scores that the limit has
    /// lowered must not be found again with more moves to go.
    #[inline(always)]
    fn table_key(&self) -> u64 {
        let plies = self.position.plies_to_move_limit();
        if plies >= MOVE_LIMIT_IN_SIGHT || self.ignores_move_limit {
            return self.position.key();
        }
        self.position.key() ^ zobrist::countdown((plies / NEAR_MOVE_LIMIT) as u8)
    }

    /// The hash entry of this position, with its mates counted from the root.
    #[inline(always)]
    pub fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.table_key())?;
        Some(Entry { score: entry.score.delayed(self.ply as i32), ..entry })
    }

    /// The stored score, if it holds on this path too: a forfeit or the move limit may not.
    #[inline(always)]
    fn trusted(&self, entry: Option<Entry>) -> Option<Entry> {
        let near_limit =
            self.position.plies_to_move_limit() < NEAR_MOVE_LIMIT && !self.ignores_move_limit;
        entry.filter(|entry| {
            self.uses(Technique::HashCutoffs) && !entry.score.is_forfeit() && !near_limit
        })
    }

    /// The stored score, if it answers a search of this window and depth.
    #[inline(always)]
    pub fn hash_cutoff(&self, entry: Option<Entry>, window: Window, depth: Depth) -> Option<Score> {
        let entry = self.trusted(entry).filter(|entry| Depth::from(entry.depth) >= depth)?;
        (entry.bound == Bound::Exact || entry.bound == window.bound(entry.score))
            .then_some(entry.score)
    }

    /// The static evaluation, corrected by the stored score where that proves it wrong.
    #[inline(always)]
    pub fn refine(&self, eval: Score, entry: Option<Entry>) -> Score {
        match self.trusted(entry).filter(|entry| !entry.score.is_decisive()) {
            Some(Entry { bound: Bound::Lower, score, .. }) => eval.max(score),
            Some(Entry { bound: Bound::Upper, score, .. }) => eval.min(score),
            Some(Entry { bound: Bound::Exact, score, .. }) => score,
            None => eval,
        }
    }

    /// Stores the result of searching this position with `window`.
    #[inline(always)]
    pub fn store(&self, window: Window, depth: Depth, score: Score, best_move: Option<Move>) {
        let entry = Entry {
            best_move,
            score: score.delayed(-(self.ply as i32)),
            bound: window.bound(score),
            depth: depth.min(MAX_PLY as Depth) as u8,
        };
        self.table.store(self.table_key(), entry);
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
