//! What every page has around its contents.

use liangyi_engine::words::Language;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::diagram;

/// A page that needs no other file, with its own `style` and that of board diagrams.
pub(crate) fn document(title: &str, style: &'static str, body: Markup) -> String {
    document_in(Language::English, title, &[style, diagram::STYLE], body)
}

/// A page that needs no other file.
pub(crate) fn document_in(
    language: Language,
    title: &str,
    styles: &[&str],
    body: Markup,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language.code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(styles.concat())) }
            }
            body { (body) }
        }
    };
    page.into_string()
}
