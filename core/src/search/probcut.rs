//! ProbCut: a capture that is far above beta in a shallow search would probably reach beta in the
//! full one.

use super::move_picker::{MovePicker, Quiets};
use super::node::{Node, NodeType};
use super::time_manager::Stopped;
use super::window::Window;
use super::worker::Worker;
use super::{Depth, Entry, Observer, Technique};
use crate::{Evaluator, Game, Score, cpu};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The score to cut off with, if there is such a capture.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node, entry: Option<Entry>) -> Result<Option<Score>, Stopped> {
        let margins = self.margins();
        if !self.uses(Technique::ProbCut)
            || node.node_type == NodeType::Pv
            || node.depth < margins.probcut_depth
            || node.window.beta.is_decisive()
        {
            return Ok(None);
        }
        let margin = margins.probcut_margin - margins.probcut_improving * i32::from(node.improving);
        let (bar, depth) = (node.window.beta + margin, node.depth - margins.probcut_reduction);
        if bar.is_decisive() || entry.is_some_and(|entry| entry.score < bar) {
            return Ok(None);
        }
        let score = cpu::tuned(
            #[inline(always)]
            || self.capture_that_reaches(node, bar, depth.max(0)),
        )?;
        Ok(score.map(|score| if score.is_decisive() { score } else { score - margin }))
    }

    #[inline(always)]
    fn capture_that_reaches(
        &mut self,
        node: &Node,
        bar: Score,
        depth: Depth,
    ) -> Result<Option<Score>, Stopped> {
        let (window, needed) =
            (Window::above(bar - 1), self.top().eval.map_or(0, |eval| bar - eval));
        let mut picker =
            MovePicker::new(self.settings.techniques, node.hash_move, [None; 2], Quiets::None);
        self.top().quiet_move = None;
        while let Some(mv) = picker.next(self) {
            if !self.see_ge(mv, needed) {
                continue;
            }
            self.make(mv)?;
            // Quiescence is cheaper still, and weeds most of them out.
            let mut score = -self.quiesce(NodeType::All, window.flipped(), 0)?;
            if score >= bar && depth > 0 {
                score = -self.search(NodeType::All, window.flipped(), depth)?;
            }
            self.unmake();
            if score >= bar {
                self.store(window, depth + 1, score, Some(mv));
                return Ok(Some(score));
            }
        }
        Ok(None)
    }
}
