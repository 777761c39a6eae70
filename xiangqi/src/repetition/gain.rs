//! Whether a side could win material (得子) if it had the turn: by a capture, by a whole exchange, or
//! by a run of checks.

use liangyi_core::{Move, Side, Square};

use super::mate;
use super::material::Balance;
use super::playout::{ALL, Playout};
use crate::{KING, PAWN, Squares};

/// How far a search may go. Nodes and not time, so that the engine and the arbiter always agree.
struct Allowance {
    /// The checks or trades that may prepare a capture.
    preparations: u32,
    nodes: u32,
}

/// For the threat, for what the opponent takes in return, and for what is taken in return for that.
const ALLOWANCES: [Allowance; 3] = [
    Allowance { preparations: 3, nodes: 300 },
    Allowance { preparations: 3, nodes: 80 },
    Allowance { preparations: 0, nodes: 20 },
];

/// A way to win material.
#[derive(Clone)]
pub(super) struct Gain {
    /// The line in which the defence lasts longest.
    pub line: Vec<Move>,
    /// The capture that wins it, by the squares on which the two pieces stand at first.
    pub prize: Move,
}

/// What may count as a gain. Pieces are named by the squares on which they stand at first.
#[derive(Clone)]
pub(super) struct Terms {
    /// The pieces that may move or give check.
    pub attackers: Squares,
    /// The pieces that may be won.
    pub victims: Squares,
    /// Captures that may only be made as recaptures.
    pub excluded: Vec<Move>,
    /// Whether it is still a gain if the opponent can win as much elsewhere in return.
    pub may_end_even: bool,
}

impl Terms {
    pub const ANY: Self =
        Self { attackers: ALL, victims: ALL, excluded: Vec::new(), may_end_even: false };
}

#[derive(Clone)]
struct Node {
    position: Playout,
    line: Vec<Move>,
    balance: Balance,
    preparations: u32,
    /// Where a capture was just made.
    exchange: Option<Square>,
    /// The latest capture that counts, and was no recapture.
    prize: Option<Move>,
}

impl Node {
    fn first_square(&self, square: Square) -> Square {
        self.line.iter().rev().fold(square, |at, mv| if at == mv.to() { mv.from() } else { at })
    }

    fn after(&self, mv: Move, side: Side) -> Self {
        Self {
            position: self.position.after(mv),
            line: [&self.line[..], &[mv]].concat(),
            balance: self.balance.after(&self.position, mv, side),
            exchange: self.position.board[mv.to()].map(|_| mv.to()),
            ..*self
        }
    }
}

struct Search<'a> {
    side: Side,
    terms: &'a Terms,
    /// The sign of the balance to reach...
    goal: i32,
    /// ...and to keep, whatever the opponent takes in return.
    keep: i32,
    /// Its place in [`ALLOWANCES`].
    level: usize,
    nodes: u32,
}

/// The most direct gain of `side`.
pub(super) fn find(position: &Playout, side: Side, terms: &Terms) -> Option<Gain> {
    let keep = i32::from(!terms.may_end_even);
    Search { side, terms, goal: 1, keep, level: 0, nodes: 0 }.run(position, Balance::default())
}

impl Search<'_> {
    fn run(mut self, position: &Playout, balance: Balance) -> Option<Gain> {
        (0..=ALLOWANCES[self.level].preparations).find_map(|preparations| {
            let (position, line) = (position.clone(), Vec::new());
            let root = Node { position, line, balance, preparations, exchange: None, prize: None };
            self.attack(&root, true)
        })
    }

    /// Unless it `is_free` to begin something new, the attacker may only recapture.
    fn attack(&mut self, node: &Node, is_free: bool) -> Option<Gain> {
        self.gain_at(node).or_else(|| {
            let (position, may_check) = (&node.position, is_free && node.preparations > 0);
            let is_capture = |mv: Move| position.board[mv.to()].is_some();
            let mut moves = position.moves_where(self.side, |mv| {
                Some(mv.to()) == node.exchange
                    || (is_free && is_capture(mv))
                    || (may_check && position.gives_check(mv))
            });
            moves.sort_by_key(|&mv| (Some(mv.to()) != node.exchange, !is_capture(mv)));
            moves.into_iter().find_map(|mv| self.try_move(node, mv))
        })
    }

    fn try_move(&mut self, node: &Node, mv: Move) -> Option<Gain> {
        let mut next = node.after(mv, self.side);
        let checkers = next.position.checkers(!self.side);
        let mut involved = checkers | Squares::of(mv.to());
        if !involved.all(|square| self.terms.attackers.contains(next.first_square(square))) {
            return None;
        }
        if node.exchange != Some(mv.to()) {
            let prize = Move::new(node.first_square(mv.from()), node.first_square(mv.to()));
            let takes_victim =
                next.balance != node.balance && self.terms.victims.contains(prize.to());
            // A king or a pawn may chase for ever, unless its capture uncovers check.
            let is_allowed = self.level == 0
                && matches!(node.position.board.occupant(mv.from()).kind(), KING | PAWN)
                && !checkers.meets(!Squares::of(mv.to()));
            if self.terms.excluded.contains(&prize) {
                return None;
            } else if takes_victim && !is_allowed {
                next.prize = Some(prize);
            } else if !checkers.is_empty() && node.preparations > 0 {
                next.balance = node.balance;
            } else {
                return None;
            }
        }
        self.nodes += 1;
        (self.nodes <= ALLOWANCES[self.level].nodes).then(|| self.defend(&next, mv.to()))?
    }

    /// The longest defence, if none saves the material.
    fn defend(&mut self, node: &Node, last_square: Square) -> Option<Gain> {
        let is_check = node.position.is_in_check(!self.side);
        let mut longest = if is_check { None } else { Some(self.gain_at(node)?) };
        for reply in node.position.moves_where(!self.side, |mv| is_check || mv.to() == last_square)
        {
            let mut next = node.after(reply, self.side);
            next.preparations = node.preparations.saturating_sub(1);
            match self.attack(&next, node.preparations > 0) {
                Some(gain) => {
                    longest = longest.into_iter().chain([gain]).max_by_key(|it| it.line.len())
                }
                // A defender that cannot take back without being mated is none.
                None if next.exchange.is_some()
                    && mate::by_checks(&next.position, self.side, 1).is_some() => {}
                None => return None,
            }
        }
        longest.filter(|_| is_check || !self.is_rebutted(node))
    }

    fn gain_at(&self, node: &Node) -> Option<Gain> {
        let prize = node.prize.filter(|_| node.balance.sign() >= self.goal)?;
        Some(Gain { line: node.line.clone(), prize })
    }

    /// Whether the opponent, who is to move, can mate or win too much in return. With a check
    /// overlooked it would have two moves in a row, which shows nothing.
    fn is_rebutted(&self, node: &Node) -> bool {
        let (side, goal, level) = (!self.side, 1 - self.keep, self.level + 1);
        let answer = Search { side, terms: &Terms::ANY, goal, keep: goal, level, nodes: 0 };
        level < ALLOWANCES.len()
            && !node.position.is_overlooking()
            && (mate::by_checks(&node.position, side, mate::IN_RETURN).is_some()
                || answer.run(&node.position, node.balance.reversed()).is_some())
    }
}
