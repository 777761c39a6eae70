//! The report for a terminal.

use std::fmt::{self, Formatter};

use liangyi_core::{Coordinates, Notation};
use liangyi_records::{GameKind, Position, with_game};
use unicode_width::UnicodeWidthStr;

use super::{Block, Outline};

const PAGE_WIDTH: usize = 100;

impl fmt::Display for Outline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        for block in &self.blocks {
            match block {
                Block::Heading(text) => write!(f, "\n{text}\n{}\n", "-".repeat(text.width()))?,
                Block::Paragraph(text) => write_wrapped(f, text)?,
                Block::Table(table) | Block::Details(_, table) => write!(f, "\n{table}")?,
                Block::Setup(setup) => write_wrapped(f, &setup.to_string())?,
                Block::Diagram(cutoff) => {
                    let Ok(position) = Position::from_fen(&cutoff.fen, GameKind::default()) else {
                        continue;
                    };
                    let lines = with_game!(&position, |game| game.diagram(Coordinates::default()));
                    write!(f, "\n{}\n    {}\n", lines.join("\n"), cutoff.fen)?;
                }
                Block::Plot(_) | Block::Gallery(_) => {}
            }
        }
        Ok(())
    }
}

fn write_wrapped(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    let mut width = PAGE_WIDTH;
    for word in text.split(' ') {
        let is_new_line = width + 1 + word.width() > PAGE_WIDTH;
        write!(f, "{}{word}", if is_new_line { '\n' } else { ' ' })?;
        width = word.width() + if is_new_line { 0 } else { width + 1 };
    }
    writeln!(f)
}
