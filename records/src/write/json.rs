//! A game as one line of JSON. `docs/records.md` gives the keys.

use std::fmt::Write;

use liangyi_core::{Coordinates, Notation};
use serde_json::{Map, Value, json};

use crate::notation::Style;
use crate::{GameRecord, Step, with_game};

impl GameRecord {
    /// The game as a line of JSON, without its end. With a `style`, the moves are given in that too.
    pub fn to_json(&self, style: Option<Style>) -> String {
        let tags: Map<String, Value> =
            self.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect();
        let mut text = format!(
            r#"{{"game":"{}","tags":{},"fen":"{}","#,
            self.start.game(),
            Value::Object(tags),
            self.start.fen()
        );
        with_game!(&self.start, |start| line(&mut text, &mut start.clone(), &self.moves, style));
        if !self.comment.is_empty() {
            let _ = write!(text, r#","comment":{}"#, json!(self.comment));
        }
        text + &format!(
            r#","final_fen":"{}","result":"{}"}}"#,
            self.end().fen(),
            self.outcome.text()
        )
    }
}

/// Written as it goes, since a tree of values this deep would be copied at each level.
fn line<G: Notation>(text: &mut String, position: &mut G, steps: &[Step], style: Option<Style>) {
    let (mut moves, mut written) = (Vec::<String>::new(), Vec::<String>::new());
    let mut has_notes = false;
    for (step, ply) in steps.iter().zip(1..) {
        let plain = [
            ("preface", (!step.preface.is_empty()).then(|| json!(step.preface))),
            ("nags", (!step.glyphs.is_empty()).then(|| json!(step.glyphs))),
            ("comment", (!step.comment.is_empty()).then(|| json!(step.comment))),
        ];
        if plain.iter().any(|note| note.1.is_some()) || !step.variations.is_empty() {
            let opening =
                if std::mem::replace(&mut has_notes, true) { "," } else { r#""notes":["# };
            let _ = write!(text, r#"{opening}{{"ply":{ply}"#);
            for (key, value) in plain.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)))
            {
                let _ = write!(text, r#","{key}":{value}"#);
            }
            for (index, variation) in step.variations.iter().enumerate() {
                text.push_str(if index == 0 { r#","variations":[{"# } else { "},{" });
                line(text, position, variation, style);
            }
            text.push_str(if step.variations.is_empty() { "}" } else { "}]}" });
        }
        moves.push(
            step.mv.map_or("0000".into(), |mv| position.write_move(mv, Coordinates::default())),
        );
        written.extend(style.map(|style| step.text(position, style)));
        step.play(position);
    }
    steps.iter().for_each(|_| position.unmake());
    let _ = write!(text, r#"{}"moves":{}"#, if has_notes { "]," } else { "" }, json!(moves));
    if style.is_some() {
        let _ = write!(text, r#","written":{}"#, json!(written));
    }
}
