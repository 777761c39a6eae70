//! Depth-first proof-number search (df-pn): always work where a result seems nearest.

use super::budget::{Budget, Stopped};
use super::node::{Child, Node};
use super::path::{Grounds, Path};
use super::status::{Disproof, EVER, Numbers, Plies, Status};
use super::table::{Context, Table};
use crate::{Game, Move, MoveClass, MoveList, Reason, cpu, game};

/// One search for a mate within `goal` plies. Once it is [`Stopped`] it is of no more use.
pub(super) struct Prover<'a, 'b, G> {
    pub position: G,
    pub path: Path,
    pub checks_only: bool,
    /// The moves that the root is confined to.
    pub candidates: Option<&'a [Move]>,
    pub goal: Plies,
    /// At this count of nodes the search returns to the root, keeping what it has learned.
    pub pause_at: u64,
    pub table: &'a mut Table,
    pub budget: &'a mut Budget<'b>,
}

impl<G: Game> Prover<'_, '_, G> {
    /// Works on the present position until it is solved, or a number reaches its threshold.
    pub fn search(&mut self, plies_left: Plies, thresholds: Numbers) -> Result<Status, Stopped> {
        let nodes_before = self.budget.nodes;
        let mut node = self.expand(plies_left)?;
        let status = self.work_on(&mut node, thresholds)?;
        Ok(self.record(status, plies_left, self.budget.nodes - nodes_before))
    }

    pub fn work_on(&mut self, node: &mut Node, thresholds: Numbers) -> Result<Status, Stopped> {
        loop {
            let status = node.status();
            let Status::Open(numbers) = status else { return Ok(status) };
            if !numbers.are_below(thresholds) || self.budget.nodes >= self.pause_at {
                return Ok(status);
            }
            let (index, thresholds) = node.most_proving(thresholds);
            let plies_left = node.plies_left - 1;
            let child = &mut node.children[index];
            child.status = self.after(child.mv, |prover| prover.search(plies_left, thresholds))?;
        }
    }

    /// What `examine` finds after a move, as it bears on the position before it.
    #[inline(always)]
    pub fn after(
        &mut self,
        mv: Move,
        examine: impl FnOnce(&mut Self) -> Result<Status, Stopped>,
    ) -> Result<Status, Stopped> {
        self.budget.count_node()?;
        self.position.make(mv);
        let is_progress = self.position.idle_plies() == 0;
        self.path.push(self.position.key(), is_progress);
        let status = examine(self)?;
        self.path.pop();
        self.position.unmake();
        Ok(status.before_move(is_progress))
    }

    /// Takes a first look at each move, until one settles the matter.
    pub fn expand(&mut self, plies_left: Plies) -> Result<Node, Stopped> {
        cpu::tuned(
            #[inline(always)]
            || {
                let mut node = Node::new(self.path.is_attackers_turn(), plies_left);
                let mut moves = MoveList::new();
                self.list_moves(&mut node, &mut moves);
                for &mv in &moves {
                    let status = self.after(
                        mv,
                        #[inline(always)]
                        |prover| Ok(prover.assess(plies_left - 1)),
                    )?;
                    node.children.push(Child { mv, status });
                    if node.is_settled_by(status) {
                        break;
                    }
                }
                Ok(node)
            },
        )
    }

    #[inline(always)]
    fn list_moves(&self, node: &mut Node, moves: &mut MoveList) {
        self.position.generate(
            MoveClass::All,
            #[inline(always)]
            |mv| moves.push(mv),
        );
        if node.is_attacker && self.checks_only {
            moves.retain(|mv| self.position.gives_check(*mv));
        } else if node.plies_left == 1 && !G::STALEMATE_LOSES {
            moves.retain(|mv| self.position.gives_check(*mv));
            node.horizon = 1;
        }
        if let Some(candidates) = self.candidates.filter(|_| node.plies_left == self.goal) {
            moves.retain(|mv| candidates.contains(mv));
        }
    }

    /// What can be said of the present position without making a move.
    #[inline(always)]
    fn assess(&self, plies_left: Plies) -> Status {
        if let Some(grounds) = self.path.repetition() {
            return Status::Escape(Disproof { within: EVER, grounds });
        }
        let entry = if plies_left > 0 { self.table.find(self.position.key()) } else { None };
        let context = Context::new(&self.position, &self.path, self.goal, plies_left);
        let status = match entry.and_then(|entry| entry.status(&context)) {
            Some(status) => status,
            None if self.path.is_attackers_turn() => {
                Status::Open(Numbers { proof: 1, disproof: 1 })
            }
            None => self.assess_defence(plies_left),
        };
        // A mate outranks the other rules, and a stored proof has been tested against them.
        match (status, self.position.repetition(0).or_else(|| game::draw_by_rule(&self.position))) {
            (Status::Mate(_), _) | (_, None) => status,
            (_, Some(claim)) if claim.reason == Reason::DeadMaterial => Status::safe_for(EVER),
            (_, Some(_)) => Status::Escape(Disproof { within: EVER, grounds: Grounds::WHOLE_RUN }),
        }
    }

    /// The fewer replies the defender has, the nearer a mate seems.
    #[inline(always)]
    fn assess_defence(&self, plies_left: Plies) -> Status {
        let mut replies = 0;
        self.position.generate(
            MoveClass::All,
            #[inline(always)]
            |_| replies += 1,
        );
        match replies {
            0 if game::without_moves(&self.position).winner.is_some() => Status::MATED,
            0 => Status::safe_for(EVER),
            _ if plies_left == 0 => Status::safe_for(0),
            _ => Status::Open(Numbers { proof: replies, disproof: 1 }),
        }
    }

    /// Stores the status of the present position, and returns it as its parent should see it.
    pub fn record(&mut self, mut status: Status, plies_left: Plies, work: u64) -> Status {
        if let Status::Escape(disproof) = &mut status {
            disproof.grounds = self.path.before_here(disproof.grounds);
        }
        let context = Context::new(&self.position, &self.path, self.goal, plies_left);
        self.table.store(self.position.key(), status, work, &context);
        status
    }
}
