//! Annotated games as one page that needs no other file. It shows them with the analysis board's
//! own board, move list and graph, which are in `../viewer`.

use maud::{PreEscaped, html};

use super::Annotated;
use crate::html::document_in;

/// JavaScript modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../viewer/dom.js"),
    include_str!("../viewer/tree.js"),
    include_str!("../viewer/words.js"),
    include_str!("../viewer/heading.js"),
    include_str!("../viewer/pieces.js"),
    include_str!("../viewer/surface.js"),
    include_str!("../viewer/moves.js"),
    include_str!("../viewer/board.js"),
    include_str!("../viewer/review.js"),
    include_str!("page.js"),
];
const STYLES: &[&str] = &[include_str!("../viewer/viewer.css"), include_str!("page.css")];

/// The page: for each game a board to step through, the moves, and a graph of the chances.
pub fn page(games: &[Annotated]) -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let body = html! {
        @for game in games {
            @let record = game.record();
            section data-game=(record.start.game())
                data-tree=(record.to_tree(record.style))
                data-review=(game.review().to_page_json(game.words())) {}
        }
        script type="module" { (PreEscaped(script)) }
    };
    let language = games.first().map(|game| game.words().language()).unwrap_or_default();
    document_in(language, "Liangyi", STYLES, body)
}
