//! A game as EPD: a line for each position.

use liangyi_core::Notation;

use crate::epd::Writer;
use crate::notation::Style;
use crate::{GameRecord, Step, with_game};

impl GameRecord {
    /// The main line's positions and then the variations', each with the move played in it (`sm`)
    /// and the comment (`c0`) and glyphs (`c1`) of the move that led to it. `name` begins each `id`.
    pub fn to_epd(&self, name: &str, style: Style) -> String {
        let mut text = String::new();
        with_game!(&self.start, |start| {
            line(&mut text, &mut start.clone(), (name, 0), &self.comment, &self.moves, style)
        });
        text
    }
}

fn line<G: Notation>(
    text: &mut String,
    position: &mut G,
    (name, first_ply): (&str, usize),
    preface: &str,
    steps: &[Step],
    style: Style,
) {
    for index in 0..=steps.len() {
        let (last, next) = (steps[..index].last(), steps.get(index));
        let fen = position.fen();
        let counters = ["fmvn", "hmvc"].into_iter().zip(fen.rsplit(' '));
        let mut writer =
            counters.fold(Writer::new(position), |line, (opcode, n)| line.value(opcode, n));
        if let Some(step) = next {
            writer = writer.value("sm", step.text(position, style));
        }
        writer = writer.text("id", &format!("{name} ply {}", first_ply + index));
        let glyphs = last.iter().flat_map(|step| &step.glyphs).map(|glyph| format!("${glyph}"));
        let notes = [
            last.map_or(preface, |step| &step.comment),
            &glyphs.collect::<Vec<String>>().join(" "),
        ];
        for (opcode, note) in
            ["c0", "c1"].into_iter().zip(notes).filter(|entry| !entry.1.is_empty())
        {
            writer = writer.text(opcode, note);
        }
        *text += &(writer.finish() + "\n");
        next.into_iter().for_each(|step| step.play(position));
    }
    let name = format!("{} variation", name.trim_end_matches(" variation"));
    for (index, step) in steps.iter().enumerate().rev() {
        position.unmake();
        for variation in &step.variations {
            let preface = variation.first().map_or("", |step| &step.preface);
            line(text, position, (&name, first_ply + index), preface, variation, style);
        }
    }
}
