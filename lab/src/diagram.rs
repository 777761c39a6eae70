//! Board diagrams, as SVG.

use liangyi_core::{Notation, Square};
use liangyi_records::{GameKind, Position, with_game};
use maud::{Markup, html};

/// The distance between squares.
const STEP: i32 = 40;
/// Room for the ranks' numbers on the left and the files' letters below.
const MARGIN: i32 = 22;

pub(crate) const STYLE: &str = include_str!("diagram.css");

pub(crate) fn draw(position: &Position) -> Markup {
    with_game!(&*position, |game| board(game, position.game()))
}

/// What a piece looks like, by its letter in FEN.
pub(crate) fn symbol(game: GameKind, letter: char) -> char {
    match game {
        GameKind::Xiangqi => glyph("KABNRCPkabnrcp", "帥仕相傌俥炮兵將士象馬車砲卒", letter),
        _ => glyph("kqrbnp", "♚♛♜♝♞♟", letter.to_ascii_lowercase()),
    }
}

/// A piece around the origin.
pub(crate) fn piece(game: GameKind, letter: char) -> Markup {
    let is_first = letter.is_ascii_uppercase();
    html! {
        @if game == GameKind::Xiangqi {
            circle.disc.red[is_first] r="18" {}
            text.character.red[is_first] { (symbol(game, letter)) }
        } @else {
            // The selector after the glyph keeps the pawn from turning into an emoji.
            text.figure.white[is_first] { (symbol(game, letter)) "\u{fe0e}" }
        }
    }
}

fn board<G: Notation>(position: &G, game: GameKind) -> Markup {
    let centre = |square: Square| {
        (
            MARGIN + STEP * i32::from(square.file()) + STEP / 2,
            STEP * i32::from(G::RANKS - square.rank()) - STEP / 2,
        )
    };
    let (width, height) = (STEP * i32::from(G::FILES), STEP * i32::from(G::RANKS));
    html! {
        svg.board role="img" aria-label=(position.fen()) data-step=(STEP) data-margin=(MARGIN) viewBox={ "0 0 " (width + MARGIN) " " (height + MARGIN) } {
            rect.wood x=(MARGIN) width=(width) height=(height) {}
            @if game == GameKind::Xiangqi { path.lines d=(xiangqi_lines()) {} } @else { path.dark d=(dark_squares()) {} }
            @for rank in 0..G::RANKS {
                text.label x=(MARGIN / 2) y=(centre(Square::new(0, rank)).1) { (rank + G::FIRST_RANK) }
            }
            @for square in (0..G::FILES).map(|file| Square::new(file, 0)) {
                text.label x=(centre(square).0) y=(height + MARGIN / 2) { (square.file_letter()) }
            }
            g.pieces {
                @for (occupant, square) in position.mailbox().pieces() {
                    g transform={ "translate(" (centre(square).0) " " (centre(square).1) ")" } { (piece(game, G::letter(occupant))) }
                }
            }
        }
    }
}

fn glyph(letters: &str, glyphs: &str, letter: char) -> char {
    letters.find(letter).and_then(|index| glyphs.chars().nth(index)).unwrap_or(letter)
}

fn dark_squares() -> String {
    let dark = (0..64).filter(|index| (index / 8 + index % 8) % 2 == 1);
    dark.map(|index| {
        format!("M{} {}h{STEP}v{STEP}h-{STEP}z", MARGIN + STEP * (index % 8), STEP * (index / 8))
    })
    .collect()
}

/// The grid, broken by the river, and the crosses of the palaces.
fn xiangqi_lines() -> String {
    let ranks = (0..10).map(|row| [0, row, 8, row]);
    let files = (0..9)
        .flat_map(|file| [[file, 0, file, if file % 8 == 0 { 5 } else { 4 }], [file, 5, file, 9]]);
    let palaces = [[3, 0, 5, 2], [5, 0, 3, 2], [3, 7, 5, 9], [5, 7, 3, 9]];
    let point = |file: i32, row: i32| {
        format!("{} {}", MARGIN + STEP * file + STEP / 2, STEP * row + STEP / 2)
    };
    ranks
        .chain(files)
        .chain(palaces)
        .map(|[x0, y0, x1, y1]| format!("M{}L{}", point(x0, y0), point(x1, y1)))
        .collect()
}
