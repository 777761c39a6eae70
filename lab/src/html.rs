//! What every page has around its contents.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::diagram;

/// A page that needs no other file, with its own `style` and that of board diagrams.
pub(crate) fn document(title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(style)) (PreEscaped(diagram::STYLE)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}
