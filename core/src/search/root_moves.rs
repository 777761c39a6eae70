//! The moves at the root, and what is checked about them apart from the search.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::move_picker::{MovePicker, Quiets};
use super::worker::Worker;
use super::{Line, Observer};
use crate::{Evaluator, Game, Move, MoveList, RankedMove, Score};

pub(super) struct RootMove {
    pub mv: Move,
    /// Its place in the order before any search.
    pub first_place: usize,
    /// What the last search of it gave; `None` if it failed low.
    pub score: Option<Score>,
    pub is_lower_bound: bool,
    /// The score to show if the move forfeits the game, once that has been asked.
    pub forfeit: OnceCell<Option<Score>>,
    /// The play expected after it.
    pub pv_tail: Vec<Move>,
    pub nodes: u64,
    /// What the tablebases say of it.
    pub ranked: Option<RankedMove>,
}

impl RootMove {
    fn new(mv: Move, ranked: Option<RankedMove>) -> Self {
        let (forfeit, pv_tail) = (OnceCell::new(), Vec::new());
        Self {
            mv,
            first_place: 0,
            score: None,
            is_lower_bound: false,
            forfeit,
            pv_tail,
            nodes: 0,
            ranked,
        }
    }

    pub fn rank(&self) -> i32 {
        self.ranked.as_ref().map_or(0, |ranked| ranked.rank)
    }

    /// Whether the tablebases give its exact distance to mate.
    pub fn is_solved(&self) -> bool {
        self.ranked.as_ref().and_then(|ranked| ranked.score).is_some_and(Score::is_mate)
    }

    pub fn line(&self) -> Option<Line> {
        let searched =
            self.score.map(|score| self.forfeit.get().copied().flatten().unwrap_or(score))?;
        let is_proved = searched.is_forfeit() || (searched.is_mate() && !self.is_solved());
        let ranked = self.ranked.as_ref().filter(|_| !is_proved);
        let known = ranked.and_then(|ranked| ranked.score);
        Some(Line {
            moves: [self.mv].into_iter().chain(self.pv_tail.iter().copied()).collect(),
            score: known.unwrap_or(searched),
            is_lower_bound: self.is_lower_bound && known.is_none(),
            is_draw: known == Some(Score::DRAW),
        })
    }
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The moves to choose from. The first is fit to be played if there is no time to search.
    pub fn root_moves(&mut self) -> Vec<RootMove> {
        let hash_move = self.hash_move(self.probe());
        let mut picker =
            MovePicker::new(self.settings.techniques, hash_move, [None; 2], Quiets::All);
        let mut moves: MoveList = std::iter::from_fn(|| picker.next(self))
            .filter(|mv| self.candidates.is_none_or(|candidates| candidates.contains(mv)))
            .collect();
        if self.position.plies_to_move_limit() == 1 {
            // Quiet moves all draw, so the first is kept. It should hang nothing if play goes on.
            moves.sort_by_cached_key(|&mv| self.best_capture_after(mv));
        }
        let mut moves: Vec<RootMove> = moves.into_iter().map(|mv| self.root_move(mv)).collect();
        moves.sort_by_key(|root_move| Reverse(root_move.rank()));
        if let Some(safe) = moves.iter().position(|root_move| !self.forfeits(root_move)) {
            moves[..=safe].rotate_right(1);
        }
        for (place, root_move) in moves.iter_mut().enumerate() {
            root_move.first_place = place;
        }
        moves
    }

    /// Tablebases know nothing of the game's past, so a move that forfeits ranks last.
    fn root_move(&mut self, mv: Move) -> RootMove {
        let mut ranked = self.ranks.iter().find(|ranked| ranked.mv == mv).cloned();
        if let Some(ranked) = &mut ranked
            && self.forfeit_after(mv).is_some()
        {
            ranked.rank = i32::MIN;
        }
        RootMove::new(mv, ranked)
    }

    /// Follows a mate that the tablebases have given to its end, so that the line fits the score.
    pub fn complete_line(&mut self, root_move: &mut RootMove) {
        let is_mate = root_move.is_solved() || root_move.score.is_some_and(Score::is_mate);
        let Some(tables) = self.endgames.filter(|_| is_mate) else { return };
        let mut end = self.position.clone();
        [root_move.mv].iter().chain(&root_move.pv_tail).for_each(|&mv| _ = end.make(mv));
        root_move.pv_tail.extend(tables.line_to_mate(&end));
    }

    /// The greatest piece that the opponent can profitably take after `mv`.
    fn best_capture_after(&mut self, mv: Move) -> i32 {
        self.position.make(mv);
        let replies = self.position.legal_moves().into_iter();
        let gains =
            replies.filter(|&reply| self.see_ge(reply, 1)).map(|reply| self.position.gain(reply));
        let greatest = gains.max().unwrap_or(0);
        self.position.unmake();
        greatest
    }

    /// Whether the arbiter would rule against a move, at once or after the reply. Checked apart
    /// from the search, so that no pruning and no lack of depth can hide it.
    pub fn forfeits(&mut self, root_move: &RootMove) -> bool {
        root_move.forfeit.get_or_init(|| self.forfeit_after(root_move.mv)).is_some()
    }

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
}
