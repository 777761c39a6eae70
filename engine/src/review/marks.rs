//! What a review makes of each move. Points are those to expect, from 0 for a loss to 1 for a win.

use std::fmt;

use liangyi_core::{Move, Outlook, Prospect, Score, Side};
use liangyi_records::Outcome;

use super::{LINE_PLIES, Opinion, Review};
use crate::say;
use crate::words::Words;

/// The losses of points that earn each mark.
const LOSSES: [(f32, Mark); 3] =
    [(0.2, Mark::Blunder), (0.12, Mark::Mistake), (0.06, Mark::Inaccuracy)];
/// With more points than this a game is won...
const WON: f32 = 0.9;
/// ...and with less than this it is open.
const OPEN: f32 = 0.7;
/// With fewer points than this a game is being lost.
const LOST: f32 = 0.3;
/// Missing a mate this short, or allowing one, is marked however the game stands.
const SHORT_MATE_PLIES: u32 = 5;
/// A move is the only good one if any other would lose this many points.
const ONLY_MOVE_LEAD: f32 = 0.2;

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
    /// The endgame tables gave a win before it, and give none after it.
    ThrownWin,
}

impl Mark {
    /// Every mark.
    pub const ALL: &[Self] =
        &[Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin, Self::ThrownWin];

    /// Its name for programs, such as `missed-win`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed-win",
            Self::ThrownWin => "thrown-win",
        }
    }

    fn of(rival: Opinion, played: Opinion) -> Option<Self> {
        let misses_mate = mates(rival.score, SHORT_MATE_PLIES) && !mates(played.score, u32::MAX);
        let allows = |plies: u32, avoidable: u32| {
            mates(-played.score, plies + 1) && !mates(-rival.score, avoidable)
        };
        // Even a player who is being mated should not be mated at once.
        let allows_mate = allows(SHORT_MATE_PLIES, u32::MAX) || allows(1, SHORT_MATE_PLIES + 1);
        let misses_win = misses_mate || (rival.points >= WON && played.points < OPEN);
        let loss = rival.points - played.points;
        match () {
            () if allows_mate => Some(Self::Blunder),
            () if misses_win && played.points >= LOST => Some(Self::MissedWin),
            () => LOSSES.iter().find(|entry| loss >= entry.0).map(|entry| entry.1),
        }
    }
}

fn mates(score: Score, most_plies: u32) -> bool {
    matches!(score.prospect(), Prospect::Mate { winning: true, plies } if plies <= most_plies)
}

impl Words {
    /// `Blunder`, `漏着`
    pub fn mark(self, mark: Mark) -> String {
        say!(self, format!("mark-{}", mark.key()))
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words::default().mark(*self))
    }
}

/// What a review makes of a move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// What was wrong with it.
    pub mark: Option<Mark>,
    /// Whether it was hard to find, and any other would have been a blunder.
    pub is_only_move: bool,
    /// Whether it lost the game.
    pub is_losing: bool,
    /// The expected points that it lost, from 0 to 1.
    pub loss: f32,
    /// If it has a mark, the line that should have been played instead.
    pub better: Vec<Move>,
    /// If it is a mistake or a blunder, the opponent's best line after it.
    pub punishment: Vec<Move>,
}

impl Assessment {
    /// PGN's number for its sign: `!`, `?`, `??` or `?!`.
    pub fn glyph(&self) -> Option<u8> {
        match self.mark {
            None => self.is_only_move.then_some(1),
            Some(Mark::Mistake | Mark::MissedWin) => Some(2),
            Some(Mark::Blunder | Mark::ThrownWin) => Some(4),
            Some(Mark::Inaccuracy) => Some(6),
        }
    }
}

impl Review {
    /// What is made of a move, once the position after it has been searched.
    pub fn assessment(&self, ply: usize) -> Option<Assessment> {
        let next = self.findings.get(ply + 1)?;
        let Some([rival, played]) = self.choice(ply) else { return Some(Assessment::default()) };
        let (finding, is_losing) = (&self.findings[ply], self.losing_move == Some(ply));
        let throws_win = finding.outlook == Some(Outlook::Win)
            && next.outlook == Some(Outlook::Draw)
            && rival.score > played.score;
        let mark = match Mark::of(rival, played) {
            _ if throws_win => Some(Mark::ThrownWin),
            None | Some(Mark::Inaccuracy | Mark::MissedWin) if is_losing => Some(Mark::Mistake),
            mark => mark,
        };
        let better = finding.best_moves().iter().copied().take(LINE_PLIES);
        let is_punished = matches!(mark, Some(Mark::Mistake | Mark::Blunder));
        Some(Assessment {
            mark,
            is_only_move: played.points - rival.points >= ONLY_MOVE_LEAD
                && rival.points < OPEN
                && played.points >= LOST
                && !finding.is_obvious
                && next.ending.is_none(),
            is_losing,
            loss: self.loss(ply),
            better: better.filter(|_| mark.is_some()).collect(),
            punishment: if is_punished { self.best_line(ply + 1) } else { Vec::new() },
        })
    }

    /// What the mover could have had with another move, and what they got, if they had a choice.
    pub(super) fn choice(&self, ply: usize) -> Option<[Opinion; 2]> {
        let finding = self.findings.get(ply)?;
        Some(
            [finding.rival.as_ref()?, finding.played.as_ref()?].map(|it| self.weigh(it.score, ply)),
        )
    }

    pub(super) fn loss(&self, ply: usize) -> f32 {
        self.choice(ply).map_or(0.0, |[rival, played]| (rival.points - played.points).max(0.0))
    }

    /// The loser's costliest move, from the last time that their game was not being lost.
    pub(super) fn find_losing_move(&self) -> Option<usize> {
        let end = self.record().moves.len();
        let points =
            |side: Side, ply: usize| self.opinion_for(side, ply).map_or(0.0, |it| it.points);
        let has_lost = |&side: &Side| match self.record().outcome {
            Outcome::Win(winner) => winner != side && points(side, end) < LOST,
            Outcome::Unknown => points(side, end) < 1.0 - WON,
            Outcome::Draw => false,
        };
        let loser = Side::BOTH.into_iter().find(has_lost)?;
        let own_moves = (0..end).filter(|&ply| self.mover(ply) == loser);
        let last_chance = own_moves.clone().rfind(|&ply| points(loser, ply) >= LOST)?;
        own_moves
            .filter(|&ply| ply >= last_chance && self.loss(ply) > 0.0)
            .max_by(|&one, &other| self.loss(one).total_cmp(&self.loss(other)))
    }
}
