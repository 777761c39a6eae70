//! A tree as text.

use std::fmt::{self, Formatter};

use super::{Tree, TreeNode};

impl Tree {
    pub(super) const KEY: &str = "Each line is one search of a position: the move to it, the plies left, the window, the score, and why.\n\
        Windows and scores are for the side to move after that move. A star marks a pass.";

    pub(super) fn title(&self) -> String {
        let nodes: usize = self.roots.iter().map(|root| root.nodes).sum();
        format!(
            "Tree of depth {}: {}, {} profile, {nodes} nodes",
            self.depth, self.game, self.profile
        )
    }
}

/// A precision, as in `{:.2}`, is the most levels to show below the root.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}\n", self.title(), Self::KEY)?;
        self.roots.iter().try_for_each(|root| root.write(f, 0))?;
        writeln!(f, "\n{}", self.setup)
    }
}

impl TreeNode {
    pub(super) fn is_pass(&self) -> bool {
        self.mv.as_deref() == Some("pass")
    }

    pub(super) fn name(&self, is_root: bool) -> &str {
        match self.mv.as_deref() {
            _ if self.is_pass() => "* pass",
            Some(mv) => mv,
            None if is_root => "root",
            None => self.kind,
        }
    }

    pub(super) fn facts(&self) -> String {
        let Self { depth, score, reason, .. } = self;
        let [alpha, beta] = [(self.alpha, "-inf"), (self.beta, "+inf")]
            .map(|(bound, none)| bound.map_or(none.into(), |bound| bound.to_string()));
        let facts = format!("depth {depth}  [{alpha}, {beta}]  {score}  {reason}");
        match self.pruned.is_empty() {
            true => facts,
            false => format!("{facts}  pruned {}", self.pruned.join(" ")),
        }
    }

    fn write(&self, f: &mut Formatter<'_>, level: usize) -> fmt::Result {
        write!(f, "{}{}  {}", "  ".repeat(level), self.name(level == 0), self.facts())?;
        if f.precision() == Some(level) && self.nodes > 1 {
            return writeln!(f, "  ({} more)", self.nodes - 1);
        }
        writeln!(f)?;
        self.children.iter().try_for_each(|child| child.write(f, level + 1))
    }
}
