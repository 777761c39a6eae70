//! Games at odds.

use std::io;

use liangyi_core::{Game, Move, Side};
use liangyi_engine::handicap::Handicap;
use liangyi_engine::say;
use liangyi_engine::words::Words;
use liangyi_records::{GameRecord, Step, with_game};

use super::Table;
use crate::LabError;

/// The first rank beyond the river, for Red.
const FAR_BANK: u8 = 5;

/// The handicap of this name, or else a list of those that there are.
pub fn handicap_named(name: &str, words: Words) -> Result<Handicap, String> {
    Handicap::named(name, words.game()).ok_or_else(|| {
        let names: Vec<String> = Handicap::all(words.game()).map(|it| words.handicap(it)).collect();
        say!(words, "play-handicaps", names = words.list(&names))
    })
}

impl Table<'_> {
    /// Moves are given by Black. Pieces are given by the computer, or else by the first player.
    pub(super) fn begin_with(&mut self, handicap: Handicap) -> Result<(), LabError> {
        let (words, gives_moves) = (self.words(), handicap.free_moves() > 0);
        if gives_moves && self.play.is_computer == [true, false] {
            return Err(LabError::refused(say!(words, "play-handicap-for-red")));
        }
        let is_second = gives_moves || self.play.is_computer == [false, true];
        let giver = Side::BOTH[usize::from(is_second)];
        let (side, name) = (words.side(giver), words.handicap(handicap));
        self.tell(say!(words, "play-handicap", side = side, handicap = name))?;
        self.begin(GameRecord::new(handicap.position(giver)))?;
        self.free_moves = handicap.free_moves();
        Ok(())
    }

    /// Whether the opponent will pass after this move.
    pub(super) fn is_free_move(&self) -> bool {
        self.record.moves.len() < 2 * self.free_moves
    }

    /// The legal moves. A free move may not capture, check or cross the river.
    pub(super) fn allowed_moves(&self) -> Vec<Move> {
        with_game!(&self.position, |game| {
            let is_modest =
                |mv: Move| game.gain(mv) == 0 && !game.gives_check(mv) && mv.to().rank() < FAR_BANK;
            let moves = game.legal_moves().into_iter();
            moves.filter(|&mv| !self.is_free_move() || is_modest(mv)).collect()
        })
    }

    pub(super) fn pass(&mut self) -> io::Result<()> {
        let side = self.words().side(self.side());
        with_game!(&mut self.position, |game| game.pass());
        self.record.moves.push(Step::default());
        self.tell(say!(self.words(), "play-passes", side = side))
    }
}
