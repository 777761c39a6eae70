//! The report as one page that needs no other file.

use liangyi_core::Notation;
use liangyi_records::{GameKind, Position, with_game};
use maud::{Markup, PreEscaped, html};

use super::{Block, Outline};
use crate::LabError;
use crate::diagram;
use crate::html::document;
use crate::study::FalseCutoff;
use crate::table::Table;

impl Outline<'_> {
    pub fn to_html(&self) -> Result<String, LabError> {
        let blocks = self.blocks.iter().map(block).collect::<Result<Vec<Markup>, LabError>>()?;
        let body = html! {
            h1 { (self.title) }
            @for block in blocks { (block) }
        };
        Ok(document(&self.title, include_str!("page.css"), body))
    }
}

fn block(block: &Block<'_>) -> Result<Markup, LabError> {
    Ok(match block {
        Block::Heading(text) => html! { h2 { (text) } },
        Block::Paragraph(text) => html! { p { (text) } },
        Block::Table(cells) => table(cells),
        Block::Details(summary, cells) => {
            html! { details { summary { (summary) } (table(cells)) } }
        }
        Block::Setup(setup) => {
            let lines = setup.settings.iter().map(|(name, value)| (name, [value.clone()]));
            let settings = Block::Details("Every setting", Table::new("name", ["value"], lines));
            html! { p { (setup) } (self::block(&settings)?) }
        }
        // The plotting crate escapes the text that it draws.
        Block::Plot(plot) => html! { .plot { (PreEscaped(plot.to_svg()?)) } },
        Block::Diagram(cutoff) => figure(cutoff, html! {}),
        Block::Gallery(cutoffs) if cutoffs.is_empty() => html! {},
        Block::Gallery(cutoffs) => html! {
            h2 { "False cut-offs" }
            .gallery {
                @for cutoff in cutoffs { (figure(cutoff, html! { "Row '" (cutoff.row) "' in " (cutoff.from) ". " (cutoff.account()) })) }
            }
        },
    })
}

fn table(table: &Table) -> Markup {
    html! {
        .table { table {
            thead { tr { @for heading in &table.header { th scope="col" { (heading) } } } }
            tbody { @for row in &table.rows { tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } } } }
        } }
    }
}

fn figure(cutoff: &FalseCutoff, caption: Markup) -> Markup {
    fn mover<G: Notation>(position: &G) -> &'static str {
        G::SIDE_NAMES[position.side_to_move().index()]
    }
    html! {
        @if let Ok(position) = Position::from_fen(&cutoff.fen, GameKind::default()) {
            figure {
                (diagram::draw(&position))
                figcaption { b { "With " (with_game!(&position, |game| mover(game))) " to move. " } (caption) br; code { (cutoff.fen) } }
            }
        }
    }
}
