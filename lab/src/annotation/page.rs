//! Annotated games as one page that needs no other file.

use liangyi_core::{Notation, Side};
use liangyi_records::notation::Style;
use liangyi_records::{GameKind, GameRecord, Step, with_game};
use maud::{Markup, PreEscaped, html};

use super::{Annotated, Mark};
use crate::analysis::Worth;
use crate::diagram;
use crate::html::document;

const GRAPH_HEIGHT: f32 = 100.0;
const GRAPH_WIDTH: f32 = 600.0;

/// The page: for each game a board to step through, the moves, and a graph of the chances.
pub fn page(games: &[Annotated]) -> String {
    let title = games
        .first()
        .filter(|_| games.len() == 1)
        .map_or("Annotated games".into(), |game| heading(&game.record));
    let body = html! {
        svg.symbols { defs {
            @for (game, letters) in [(GameKind::Xiangqi, "KABNRCPkabnrcp"), (GameKind::Chess, "KQRBNPkqrbnp")] {
                @for letter in letters.chars() { g id={ (game) "-" (letter) } { (diagram::piece(game, letter)) } }
            }
        } }
        @for game in games { (section(game)) }
        script { (PreEscaped(include_str!("page.js"))) }
    };
    document(&title, include_str!("page.css"), body)
}

fn heading(record: &GameRecord) -> String {
    let [first, second] = Side::BOTH.map(|side| record.player(side).unwrap_or("?"));
    let names = record
        .tag("Title")
        .filter(|_| first == "?")
        .map_or(format!("{first} – {second}"), String::from);
    format!("{names}  {}", record.outcome.text().trim_matches('*')).trim_end().into()
}

fn section(game: &Annotated) -> Markup {
    let record = &game.record;
    let details = ["Event", "Site", "Date"].into_iter().filter_map(|name| record.tag(name));
    let details: Vec<&str> =
        details.filter(|value| value.contains(char::is_alphanumeric)).collect();
    html! {
        section data-game=(record.start.game()) {
            h1 { (heading(record)) }
            p.details { (details.join(" · ")) }
            .view {
                (diagram::draw(&record.start))
                .controls {
                    @for (action, sign) in [("first", "|<"), ("back", "<"), ("next", ">"), ("last", ">|")] {
                        button data-action=(action) aria-label=(action) { (sign) }
                    }
                    output {}
                }
                @if !game.opinions.is_empty() { (graph(game)) }
            }
            .line.main {
                button.move data-fen=(record.start.fen()) data-score=[score(game, 0)] { "start" }
                (comment(&record.comment))
                (with_game!(&mut record.start.clone(), |start| line(start, record.first_ply(), &record.moves, record.style, Some(game))))
            }
        }
    }
}

fn score(game: &Annotated, ply: usize) -> Option<Worth> {
    game.opinions.get(ply).map(|opinion| opinion.score.into())
}

fn comment(text: &str) -> Markup {
    html! { @if !text.is_empty() { " " span.comment { (text) } } }
}

fn class(mark: Mark) -> String {
    mark.to_string().to_lowercase().replace(' ', "-")
}

/// A line's moves. `main` is the game, if this is its main line.
fn line<G: Notation>(
    position: &mut G,
    first_ply: u32,
    steps: &[Step],
    style: Style,
    main: Option<&Annotated>,
) -> Markup {
    let (mut markup, mut needs_number) = (String::new(), true);
    for ((index, step), ply) in steps.iter().enumerate().zip(first_ply..) {
        let variations: Vec<Markup> = step
            .variations
            .iter()
            .map(|variation| line(position, ply, variation, style, None))
            .collect();
        let text = step.text(position, style);
        let signs = step
            .glyphs
            .iter()
            .filter_map(|glyph| ["", "!", "?", "!!", "??", "!?", "?!"].get(usize::from(*glyph)));
        let squares = step.mv.map(|mv| {
            [mv.from(), mv.to()]
                .map(|at| format!("{},{}", at.file(), G::RANKS - 1 - at.rank()))
                .join(" ")
        });
        step.play(position);
        let part = html! {
            (comment(&step.preface)) " "
            button.move.(main.and_then(|game| game.marks[index]).map(class).unwrap_or_default())
                data-fen=(position.fen()) data-squares=[squares] data-score=[main.and_then(|game| score(game, index + 1))] {
                @if ply % 2 == 0 || needs_number { span.number { (ply / 2 + 1) (if ply % 2 == 0 { ". " } else { "… " }) } }
                (text) @for sign in signs { (sign) }
            }
            (comment(&step.comment))
            @for variation in &variations { .line { (variation) } }
        };
        markup += &part.0;
        needs_number = !step.comment.is_empty() || !variations.is_empty();
    }
    steps.iter().for_each(|_| position.unmake());
    PreEscaped(markup)
}

/// The first player's expected points. Each position has a strip to click on.
fn graph(game: &Annotated) -> Markup {
    let step = GRAPH_WIDTH / game.opinions.len() as f32;
    let point =
        |ply: usize| (step * (ply as f32 + 0.5), GRAPH_HEIGHT * (1.0 - game.opinions[ply].points));
    let outline: String =
        (0..game.opinions.len()).map(point).map(|(x, y)| format!("L{x:.1} {y:.1}")).collect();
    html! {
        svg.graph viewBox={ "0 0 " (GRAPH_WIDTH) " " (GRAPH_HEIGHT) } role="img" aria-label="The first player's chances" {
            path.chances d={ "M0 " (GRAPH_HEIGHT) "V" (point(0).1) (outline) "H" (GRAPH_WIDTH) "V" (GRAPH_HEIGHT) "z" } {}
            path.level d={ "M0 " (GRAPH_HEIGHT / 2.0) "H" (GRAPH_WIDTH) } {}
            @for (ply, mark) in (1..).zip(&game.marks) {
                @if let Some(mark) = mark { circle.(class(*mark)) cx=(point(ply).0) cy=(point(ply).1) r="5" {} }
            }
            @for (ply, opinion) in game.opinions.iter().enumerate() {
                rect.strip x=(step * ply as f32) width=(step) height=(GRAPH_HEIGHT) { title { (Worth::from(opinion.score)) } }
            }
        }
    }
}
