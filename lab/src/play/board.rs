//! The board as text.

use std::fmt::Display;

use console::Style;
use liangyi_core::{Move, Notation, Side, Square};
use liangyi_records::{GameKind, Position, with_game};

use crate::diagram::symbol;

/// Colours of the 256 that terminals share.
const WOOD: u8 = 223;
const DARK_WOOD: u8 = 137;
const LIGHT_WOOD: u8 = 180;
const LAST_MOVE: u8 = 107;
const DISC: u8 = 230;
const LINES: u8 = 94;
const RED: u8 = 160;
const WHITE: u8 = 231;
const BLACK: u8 = 16;

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// In ASCII, with no colour.
    Plain,
    /// With no colour, but with Xiangqi's pieces as Chinese characters.
    Characters,
    /// In colour, with the pieces' own symbols.
    Colour,
}

struct View<'a, G> {
    position: &'a G,
    last: Option<Move>,
    is_flipped: bool,
    look: Look,
    has_file_numbers: bool,
}

/// With `has_file_numbers`, Xiangqi's files are numbered as each player counts them.
pub(super) fn draw(
    position: &Position,
    last: Option<Move>,
    is_flipped: bool,
    look: Look,
    has_file_numbers: bool,
) -> String {
    let lines = with_game!(&*position, |game| {
        let view = View { position: game, last, is_flipped, look, has_file_numbers };
        match (look, position.game()) {
            (Look::Colour | Look::Characters, GameKind::Xiangqi) => view.xiangqi(),
            (Look::Colour, _) => view.chess(),
            (_, game) => view.plain(game),
        }
    });
    lines.join("\n") + "\n"
}

fn paint(text: impl Display, colour: u8, background: u8) -> String {
    Style::new()
        .color256(colour)
        .on_color256(background)
        .force_styling(true)
        .apply_to(text)
        .to_string()
}

impl<G: Notation> View<'_, G> {
    /// The squares of a row, which is counted from the top.
    fn row(&self, row: u8) -> impl Iterator<Item = Square> {
        (0..G::FILES).map(move |column| match self.is_flipped {
            true => Square::new(G::FILES - 1 - column, row),
            false => Square::new(column, G::RANKS - 1 - row),
        })
    }

    fn label(&self, row: u8) -> String {
        let rank = self.row(row).next().map_or(0, Square::rank) + G::FIRST_RANK;
        if self.has_file_numbers { "   ".into() } else { format!(" {rank} ") }
    }

    /// Adds the files' letters below the board, or each side's numbers at its own edge.
    fn name_files(&self, lines: &mut Vec<String>, gap: &str) {
        if !self.has_file_numbers {
            return lines.push(self.letters(gap));
        }
        let [red, black] = match self.look {
            Look::Plain => ["123456789"; 2],
            _ => ["一二三四五六七八九", "１２３４５６７８９"],
        };
        let [far, near] = if self.is_flipped { [red, black] } else { [black, red] };
        let row = |numbers: Vec<char>| {
            format!(
                "   {}",
                numbers.iter().map(|it| format!(" {it} ")).collect::<String>().trim_end()
            )
        };
        lines.insert(0, row(far.chars().collect()));
        lines.push(row(near.chars().rev().collect()));
    }

    fn letters(&self, gap: &str) -> String {
        let letters = self.row(0).map(|square| format!(" {}{gap}", square.file_letter()));
        format!("   {}", letters.collect::<String>().trim_end())
    }

    fn is_marked(&self, square: Square) -> bool {
        self.last.is_some_and(|mv| square == mv.from() || square == self.arrival(mv))
    }

    /// In castling a move's own target is the rook's square, which is left empty.
    fn arrival(&self, mv: Move) -> Square {
        self.position.written_target(mv, Default::default()).0
    }

    fn occupant(&self, square: Square) -> Option<(char, bool)> {
        self.position.mailbox()[square].map(|piece| (G::letter(piece), piece.side() == Side::First))
    }

    fn plain(&self, game: GameKind) -> Vec<String> {
        let is_xiangqi = game == GameKind::Xiangqi;
        let cell = |square: Square| {
            let is_palace =
                is_xiangqi && (3..6).contains(&square.file()) && !(3..7).contains(&square.rank());
            let sign =
                self.occupant(square).map_or(if is_palace { '+' } else { '.' }, |piece| piece.0);
            if self.is_marked(square) { format!("[{sign}]") } else { format!(" {sign} ") }
        };
        let mut lines: Vec<String> = (0..G::RANKS)
            .map(|row| {
                (self.label(row) + &self.row(row).map(cell).collect::<String>()).trim_end().into()
            })
            .collect();
        if is_xiangqi {
            lines.insert(5, format!("    {}", "~".repeat(25)));
        }
        self.name_files(&mut lines, " ");
        lines
    }

    fn chess(&self) -> Vec<String> {
        let cell = |square: Square| {
            let wood = if (square.file() + square.rank()).is_multiple_of(2) {
                DARK_WOOD
            } else {
                LIGHT_WOOD
            };
            let background = if self.is_marked(square) { LAST_MOVE } else { wood };
            let (sign, is_first) =
                self.occupant(square).map_or((' ', true), |(letter, is_first)| {
                    (symbol(GameKind::Chess, letter), is_first)
                });
            paint(format!(" {sign} "), if is_first { WHITE } else { BLACK }, background)
        };
        let rows =
            (0..G::RANKS).map(|row| self.label(row) + &self.row(row).map(cell).collect::<String>());
        rows.chain([self.letters(" ")]).collect()
    }

    /// The lines are drawn with full-width signs. Every terminal makes those as wide as a piece,
    /// whereas box-drawing characters are one column in some and two in others.
    fn xiangqi(&self) -> Vec<String> {
        let paint = |text: &dyn Display, colour: u8, background: u8| match self.look {
            Look::Colour => paint(text, colour, background),
            _ => text.to_string(),
        };
        let wood = |text: &str| paint(&text, LINES, WOOD);
        let point = |square: Square| match (self.occupant(square), self.is_marked(square)) {
            (Some((letter, is_first)), is_marked) => paint(
                &symbol(GameKind::Xiangqi, letter),
                if is_first { RED } else { BLACK },
                if is_marked { LAST_MOVE } else { DISC },
            ),
            (None, is_marked) => paint(&'＋', LINES, if is_marked { LAST_MOVE } else { WOOD }),
        };
        let mut lines = Vec::new();
        for row in 0..G::RANKS {
            let points: Vec<String> = self.row(row).map(point).collect();
            lines.push(self.label(row) + &wood(" ") + &points.join(&wood("－")) + &wood(" "));
            let between = match row {
                0 | 7 => "｜　｜　｜　｜＼｜／｜　｜　｜　｜",
                1 | 8 => "｜　｜　｜　｜／｜＼｜　｜　｜　｜",
                4 => "｜　　楚　河　　　　　漢　界　　｜",
                9 => break,
                _ => "｜　｜　｜　｜　｜　｜　｜　｜　｜",
            };
            lines.push(format!("   {}", wood(&format!(" {between} "))));
        }
        self.name_files(&mut lines, "  ");
        lines
    }
}
