//! Reading the main line out of a proof.

use super::budget::Stopped;
use super::node::Node;
use super::prover::Prover;
use super::status::{Numbers, Plies, Status};
use crate::{Game, Move};

impl<G: Game> Prover<'_, '_, G> {
    /// The line of the mate within the goal. With `is_shortest`, no faster one exists.
    pub fn main_line(&mut self, is_shortest: bool) -> Result<Option<Vec<Move>>, Stopped> {
        let mut line = Vec::new();
        let status = self.follow(self.goal, is_shortest, &mut line)?;
        line.reverse();
        Ok(matches!(status, Status::Mate(_)).then_some(line))
    }

    /// Follows the principal move, and gives `line` from its end backwards. What the table has lost
    /// is proved again. A move may turn out faster than was stored, and then another may be principal.
    fn follow(
        &mut self,
        plies_left: Plies,
        is_shortest: bool,
        line: &mut Vec<Move>,
    ) -> Result<Status, Stopped> {
        if !self.path.is_attackers_turn() && self.position.legal_moves().is_empty() {
            return Ok(Status::MATED);
        }
        let mut node = self.expand(plies_left)?;
        if is_shortest && !node.is_attacker && plies_left > 2 {
            self.keep_longest_defence(&mut node)?;
        }
        let mut followed: Vec<Option<Vec<Move>>> = vec![None; node.children.len()];
        loop {
            let status = self.work_on(&mut node, Numbers::INFINITE)?;
            let (Status::Mate(_), Some(index)) = (status, node.principal()) else {
                return Ok(self.record(status, plies_left, 1));
            };
            let child = &mut node.children[index];
            if let Some(rest) = followed[index].take() {
                *line = rest;
                line.push(child.mv);
                return Ok(self.record(status, plies_left, 1));
            }
            let rest = followed[index].insert(Vec::new());
            child.status =
                self.after(child.mv, |prover| prover.follow(plies_left - 1, is_shortest, rest))?;
        }
    }

    /// A proof gives only the most that each defence lasts. The one that truly lasts longest is the
    /// one that escapes when the attacker has a move less.
    fn keep_longest_defence(&mut self, node: &mut Node) -> Result<(), Stopped> {
        let mut hurried = self.expand(node.plies_left - 2)?;
        self.work_on(&mut hurried, Numbers::INFINITE)?;
        if let Some((index, _)) = hurried.best_escape() {
            node.children.retain(|child| child.mv == hurried.children[index].mv);
        }
        Ok(())
    }
}
