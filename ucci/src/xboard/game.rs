//! The game as the GUI has told it.

use liangyi_core::{Game, MAX_GAME_PLIES, Move, Reason, Side, is_null_move};
use liangyi_records::{GameRecord, Outcome, Step, notation};

use crate::{GameKind, Position, with_game};

#[derive(Clone)]
pub(super) struct GameSoFar {
    pub record: GameRecord,
    pub position: Position,
}

impl GameSoFar {
    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), record: GameRecord::new(start) }
    }

    pub fn side_to_move(&self) -> Side {
        with_game!(&self.position, |game| game.side_to_move())
    }

    /// How many moves the side to move has made.
    pub fn own_moves(&self) -> u32 {
        self.record.moves.len() as u32 / 2
    }

    pub fn read(&self, text: &str) -> Option<Move> {
        let has_room = self.record.moves.len() < MAX_GAME_PLIES;
        with_game!(&self.position, |game| notation::parse(game, text)).ok().filter(|_| has_room)
    }

    pub fn make(&mut self, mv: Move) {
        with_game!(&mut self.position, |game| game.make(mv));
        self.record.moves.push(Step::new(mv));
    }

    /// Makes a null move, if that is what the text is and it is legal.
    pub fn pass(&mut self, text: &str) -> Option<()> {
        let is_allowed = is_null_move(text) && self.record.moves.len() < MAX_GAME_PLIES;
        with_game!(&mut self.position, |game| (is_allowed && !game.in_check())
            .then(|| game.pass()))?;
        self.record.moves.push(Step::default());
        Some(())
    }

    /// Takes back so many plies, if there are that many.
    pub fn undo(&mut self, plies: usize) -> Option<()> {
        self.record.moves.truncate(self.record.moves.len().checked_sub(plies)?);
        with_game!(&mut self.position, |game| (0..plies).for_each(|_| game.unmake()));
        Some(())
    }

    /// The claim that ends the game. A claim that the GUI doubts is a forfeit, so in Xiangqi, where
    /// its rules on repetition are not ours, only the lack of a move is claimed.
    pub fn ending(&self) -> Option<String> {
        let verdict = with_game!(&self.position, |game| game.verdict())?;
        let is_plain = self.position.game() == GameKind::Chess
            || matches!(verdict.reason, Reason::Checkmate | Reason::Stalemate);
        let result = verdict.winner.map_or(Outcome::Draw, Outcome::Win).text();
        is_plain.then(|| format!("{result} {{{}}}", verdict.reason))
    }
}
