//! The observer that turns the search's events into nodes.

use liangyi_core::search::{Exit, Observer, Report, TreeEvent, Visit};
use liangyi_core::{Coordinates, Move, Score};
use liangyi_records::Playable;

use super::TreeNode;

/// A node that has been entered and not yet left.
struct Open {
    node: TreeNode,
    ply: usize,
    window: [Score; 2],
    exit: Option<Exit>,
}

pub(super) struct Builder<G> {
    /// The position after each ply of the line, with the text of the step that led to it.
    line: Vec<(G, String)>,
    open: Vec<Open>,
    roots: Vec<TreeNode>,
    /// The last whole iteration.
    finished: (u32, Vec<TreeNode>),
}

impl<G: Playable> Builder<G> {
    pub fn new(root: &G) -> Self {
        let line = vec![(root.clone(), String::new())];
        Self { line, open: Vec::new(), roots: Vec::new(), finished: (0, Vec::new()) }
    }

    /// The roots of the iteration of this depth, or else the depth that was reached.
    pub fn last_iteration(self, depth: u32) -> Result<Vec<TreeNode>, u32> {
        if self.finished.0 == depth { Ok(self.finished.1) } else { Err(self.finished.0) }
    }

    fn enter(&mut self, visit: Visit, ply: usize, window: [Score; 2], depth: i32) {
        let (position, step) = &self.line[ply];
        let is_child = self.open.last().is_some_and(|parent| parent.ply < ply);
        let bound = |score: Score| {
            (-Score::mate_in(0)..=Score::mate_in(0)).contains(&score).then(|| score.into())
        };
        let node = TreeNode {
            mv: is_child.then(|| step.clone()),
            fen: position.fen(),
            kind: match visit {
                Visit::Search => "search",
                Visit::Quiescence => "quiescence",
                Visit::Verification => "verification",
                Visit::Singular => "singular",
            },
            depth: depth.max(0) as u32,
            alpha: bound(window[0]),
            beta: bound(window[1]),
            score: Score::DRAW.into(),
            reason: "",
            pruned: Vec::new(),
            nodes: 1,
            children: Vec::new(),
        };
        self.open.push(Open { node, ply, window, exit: None });
    }

    fn leave(&mut self, score: Score) {
        let Some(Open { mut node, window: [alpha, beta], exit, .. }) = self.open.pop() else {
            return;
        };
        node.score = score.into();
        node.nodes += node.children.iter().map(|child| child.nodes).sum::<usize>();
        node.reason = match exit {
            Some(Exit::Ruling) => "rules",
            Some(Exit::MateDistance) => "mate-distance",
            Some(Exit::HashCutoff) => "hash-cutoff",
            Some(Exit::ReverseFutility) => "reverse-futility",
            Some(Exit::Razoring) => "razoring",
            Some(Exit::NullMove) => "null-move",
            Some(Exit::ProbCut) => "probcut",
            Some(Exit::MultiCut) => "multi-cut",
            Some(Exit::StandPat) => "stand-pat",
            Some(Exit::Horizon) => "horizon",
            None if score >= beta => "fail-high",
            None if score <= alpha => "fail-low",
            None => "exact",
        };
        self.open.last_mut().map_or(&mut self.roots, |parent| &mut parent.node.children).push(node);
    }
}

impl<G: Playable> Observer<G> for Builder<G> {
    fn step(&mut self, ply: usize, mv: Option<Move>) {
        self.line.truncate(ply + 1);
        let mut position = self.line[ply].0.clone();
        let text = mv.map_or("pass".into(), |mv| position.write_move(mv, Coordinates::default()));
        match mv {
            Some(mv) => _ = position.make(mv),
            None => position.pass(),
        }
        self.line.push((position, text));
    }

    fn iteration(&mut self, report: &Report) {
        self.finished = (report.depth, std::mem::take(&mut self.roots));
    }

    fn trace(&mut self, event: TreeEvent) {
        match (event, self.open.last_mut()) {
            (TreeEvent::Enter { visit, ply, alpha, beta, depth }, _) => {
                self.enter(visit, ply, [alpha, beta], depth);
            }
            (TreeEvent::Leave(score), _) => self.leave(score),
            (TreeEvent::Exit(exit), Some(open)) => open.exit = Some(exit),
            (TreeEvent::Prune(mv), Some(open)) => {
                open.node.pruned.push(self.line[open.ply].0.write_move(mv, Coordinates::default()));
            }
            (_, None) => {}
        }
    }
}
