//! A game as the pages show it: a flat list of positions, so that no reader has to recurse.

use liangyi_core::{Coordinates, Notation, Side};
use serde_json::{Value, json};

use crate::notation::Style;
use crate::{GameRecord, Step, with_game};

impl GameRecord {
    /// The game with every move written in `style`. `lab/src/viewer/tree.js` describes the keys.
    #[doc(hidden)]
    pub fn to_tree(&self, style: Style) -> Value {
        let style = style.or_usual(self.start.game());
        let mut nodes = Vec::new();
        with_game!(&mut self.start.clone(), |position| {
            nodes.push(node(position, json!({ "comment": self.comment })));
            add_line(&mut nodes, position, 0, &self.moves, style);
        });
        let player = |side: Side| self.player(side).filter(|&name| name != "?").unwrap_or("");
        let mut tree = json!({
            "game": self.start.game().name(),
            "tags": self.tags,
            "players": Side::BOTH.map(player),
            "result": self.outcome.text(),
            "notation": style.to_string(),
            "firstPly": self.first_ply(),
        });
        tree["nodes"] = nodes.into();
        tree
    }
}

fn add_line<G: Notation>(
    nodes: &mut Vec<Value>,
    position: &mut G,
    mut parent: usize,
    steps: &[Step],
    style: Style,
) {
    let coordinates = Coordinates::default();
    for step in steps {
        let squares = step.mv.map(|mv| [mv.from(), position.written_target(mv, coordinates).0]);
        let fields = json!({
            "parent": parent,
            "move": step.mv.map_or("0000".into(), |mv| position.write_move(mv, coordinates)),
            "text": step.text(position, style),
            "squares": squares.map(|squares| squares.map(|square| square.index())),
            "preface": step.preface,
            "comment": step.comment,
            "glyphs": (!step.glyphs.is_empty()).then_some(&step.glyphs),
        });
        let index = nodes.len();
        step.play(position);
        nodes.push(node(position, fields));
        if !step.variations.is_empty() {
            position.unmake();
            step.variations.iter().for_each(|line| add_line(nodes, position, parent, line, style));
            step.play(position);
        }
        parent = index;
    }
    steps.iter().for_each(|_| position.unmake());
}

/// The position, with those of the `fields` that say something.
fn node<G: Notation>(position: &G, mut fields: Value) -> Value {
    let king = G::piece_from_letter(['K', 'k'][position.side_to_move().index()]);
    let check = position.mailbox().pieces().find(|&(piece, _)| Some(piece) == king);
    fields["check"] = check.filter(|_| position.in_check()).map(|(_, at)| at.index()).into();
    fields["fen"] = position.fen().into();
    if let Value::Object(fields) = &mut fields {
        fields.retain(|_, value| !value.is_null() && value != "");
    }
    fields
}
