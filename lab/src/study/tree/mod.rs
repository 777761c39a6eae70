//! The whole tree of a small search, for a student to look at.

mod builder;
mod page;
mod show;

use liangyi_core::search::{Limits, Memory};
use liangyi_engine::Options;
use liangyi_records::{Position, with_game};
use serde::Serialize;

use self::builder::Builder;
use super::searching::search_afresh;
use super::{Profile, Provenance};
use crate::analysis::Worth;
use crate::{Assignment, LabError, Setup};

/// The most nodes that the search of a [`Tree`] may take, with its earlier iterations.
pub const MAX_TREE_NODES: u64 = 100_000;
/// Deep enough for passes to cut off, and small enough to read.
const DEFAULT_DEPTH: u32 = 3;

/// The last iteration of a search.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tree {
    /// The game.
    pub game: &'static str,
    /// The depth.
    pub depth: u32,
    /// The profile.
    pub profile: Profile,
    /// What it was made with.
    pub setup: Provenance,
    /// The searches of the root: more than one if an aspiration window failed.
    pub roots: Vec<TreeNode>,
    #[serde(skip)]
    root: Position,
}

/// One search of one position. A move that is searched again has a node for each time.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TreeNode {
    /// The move that led here, in coordinates, or `pass`. `None` if the position is its parent's.
    #[serde(rename = "move")]
    pub mv: Option<String>,
    /// The position.
    pub fen: String,
    /// `search`, `quiescence`, `verification` or `singular`.
    pub kind: &'static str,
    /// The plies left.
    pub depth: u32,
    /// The lower end of the window, for the side to move; `None` is no bound.
    pub alpha: Option<Worth>,
    /// The upper end.
    pub beta: Option<Worth>,
    /// What it returned, for the side to move.
    pub score: Worth,
    /// Why: the technique that cut it off, or else `fail-high`, `fail-low` or `exact`.
    pub reason: &'static str,
    /// The moves that it pruned one by one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pruned: Vec<String>,
    /// The nodes of its tree, itself among them.
    pub nodes: usize,
    /// What it searched, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<TreeNode>,
}

impl Tree {
    /// Searches to the setup's depth on one thread. It has no use for other limits.
    pub fn search(position: &Position, profile: Profile, setup: &Setup) -> Result<Self, LabError> {
        let alone = [Assignment::new("Threads", 1)];
        let options = Options::assigned(
            profile.assignments().iter().chain(&setup.assignments).chain(&alone),
        )?;
        let depth = setup.limits.depth.unwrap_or(DEFAULT_DEPTH);
        let mut limits = Limits::depth(depth);
        limits.nodes = Some(MAX_TREE_NODES);
        let roots = with_game!(&options.ruled(position), |root| {
            let (mut builder, memory) = (Builder::new(root), &mut Memory::default());
            search_afresh(root, limits, &options, memory, &mut builder, &setup.signals)?;
            builder.last_iteration(depth)
        });
        if setup.signals.is_stopped() {
            return Err(LabError::Interrupted);
        }
        let roots = roots.map_err(|reached| {
            LabError::refused(format!(
                "a tree to show has at most {MAX_TREE_NODES} nodes, which here reach only depth {reached}"
            ))
        })?;
        let setup = Provenance::new(&options, position.game(), position.fen(), 1)?;
        Ok(Self {
            game: position.game().name(),
            depth,
            profile,
            setup,
            roots,
            root: position.clone(),
        })
    }
}
