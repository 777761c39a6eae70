//! Writing Portable Game Notation.

use std::fmt::Write;

use liangyi_core::{Notation, Side};

use super::{printable, quoted};
use crate::notation::Style;
use crate::read::tags::game_named;
use crate::wrapping::{self, LINE_BYTES};
use crate::{GameKind, GameRecord, Step, with_game};

impl GameRecord {
    /// The game as PGN, ending with the blank line that parts it from the next.
    pub fn to_pgn(&self, style: Style) -> String {
        let style = style.or_usual(self.start.game());
        let mut page =
            Page { text: String::new(), line_start: 0, opener: "", style, needs_number: true };
        with_game!(&self.start, |start| {
            for (name, value) in self.all_tags(start, style) {
                let _ = writeln!(page.text, "[{name} {}]", quoted(&value));
            }
            page.break_line();
            page.comment(&self.comment);
            page.line(&mut start.clone(), self.first_ply(), &self.moves);
        });
        page.word(self.outcome.text());
        page.text + "\n\n"
    }

    /// The standard's seven tags in their order, those that set up the game, and then the rest.
    fn all_tags<G: Notation>(&self, start: &G, style: Style) -> Vec<(&str, String)> {
        let is_xiangqi = self.start.game() == GameKind::Xiangqi;
        // Western programs know Xiangqi as a variant of chess.
        let is_chinese = is_xiangqi && !matches!(style, Style::San | Style::Pychess);
        let mut fen = start.fen();
        let is_set_up = fen != G::START_FEN;
        if is_xiangqi && style == Style::San {
            let (board, rest) = fen.split_once(' ').unwrap_or_default();
            let board =
                board.replace('N', "H").replace('n', "h").replace('B', "E").replace('b', "e");
            fen = format!("{board} {}", rest.replace("- - ", ""));
        }
        let format = match style {
            Style::Chinese | Style::Traditional => Some("Chinese"),
            Style::Wxf => Some("WXF"),
            Style::Iccs => Some("ICCS"),
            Style::CoordinatesFromOne | Style::Pychess => Some("Ranks 1-10"),
            Style::Coordinates | Style::San => None,
        };
        let variant = match is_xiangqi {
            true => (!is_chinese).then_some("xiangqi"),
            false => (!start.is_orthodox() || self.tag("Variant") == Some("Chess960"))
                .then_some("Chess960"),
        };
        let standard = [
            ("Game", is_chinese.then_some("Chinese Chess")),
            ("Event", self.tag("Event").or(Some("?"))),
            ("Site", self.tag("Site").or(Some("?"))),
            ("Date", self.tag("Date").or(Some("????.??.??"))),
            ("Round", self.tag("Round").or(Some("?"))),
            (if is_chinese { "Red" } else { "White" }, self.player(Side::First).or(Some("?"))),
            ("Black", self.player(Side::Second).or(Some("?"))),
            ("Result", Some(self.outcome.text())),
            ("Variant", variant),
            ("SetUp", is_set_up.then_some("1")),
            ("FEN", is_set_up.then_some(&fen)),
            ("Format", format),
        ];
        // In chess three of them may mean something else, such as the format of a tournament.
        let is_users = |name: &str, value: &str| {
            let is_free = standard.iter().any(|tag| tag.0 == name && tag.1.is_none());
            let may_stay = match name {
                // Read again, these would change the game.
                "Game" | "Variant" => game_named(value) != Some(GameKind::Xiangqi),
                _ => name == "Format",
            };
            is_free && !is_xiangqi && may_stay
        };
        let is_standard = |name: &str| {
            let mut names = standard.iter().map(|tag| tag.0).chain(["Red", "White"]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        };
        let others =
            self.tags.iter().filter(|(name, value)| !is_standard(name) || is_users(name, value));
        (standard.iter().filter_map(|&(name, value)| Some((name, value?.into()))))
            .chain(others.map(|tag| (tag.0.as_str(), tag.1.clone())))
            .collect()
    }
}

struct Page {
    text: String,
    line_start: usize,
    /// The parenthesis that the next word begins with, if it opens a variation.
    opener: &'static str,
    style: Style,
    /// Whether something has come between the last move and the next.
    needs_number: bool,
}

impl Page {
    fn break_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn word(&mut self, word: &str) {
        self.words(&[word]);
    }

    fn last_line(&self) -> &str {
        &self.text[self.line_start..]
    }

    /// Writes parts that stay together on a line.
    fn words(&mut self, parts: &[&str]) {
        self.make_room(parts.iter().map(|part| part.len()).sum());
        self.text.extend(parts.iter().copied());
    }

    /// Begins a word of so many bytes, after a space or on a new line.
    fn make_room(&mut self, bytes: usize) {
        match self.last_line().len() {
            0 => {}
            width if width + 1 + self.opener.len() + bytes > LINE_BYTES => self.break_line(),
            _ => self.text.push(' '),
        }
        self.text.push_str(std::mem::take(&mut self.opener));
    }

    /// PGN has no way to put a closing brace in a comment, or a line that looks like a tag.
    fn comment(&mut self, comment: &str) {
        if comment.is_empty() {
            return;
        }
        let text = printable(&comment.replace('{', "(").replace('}', ")"))
            .replace("\n[", "\n [")
            .replace("\n%", "\n %");
        // A comment that fits on a line is not broken.
        let first = text.lines().next().unwrap_or_default();
        let kept = if first.len() + 4 <= LINE_BYTES { first } else { wrapping::first_piece(first) };
        self.make_room(kept.len() + "{ }".len());
        self.text.push('{');
        for (index, paragraph) in text.split('\n').enumerate() {
            if index > 0 {
                self.end_paragraph(paragraph);
            }
            self.paragraph(paragraph);
        }
        self.text.push('}');
        self.needs_number = true;
    }

    fn paragraph(&mut self, text: &str) {
        let mut rest = text;
        while !rest.is_empty() {
            if rest.len() < text.len() && wrapping::is_full(self.last_line(), rest) {
                self.text.extend(wrapping::needs_space(self.last_line()).then_some(' '));
                self.break_line();
            }
            let piece = wrapping::first_piece(rest);
            self.text.push_str(piece);
            rest = &rest[piece.len()..];
        }
    }

    /// The author's own line break must not look like one of wrapping's.
    fn end_paragraph(&mut self, next: &str) {
        if wrapping::is_wrapped(self.last_line(), next) {
            self.text.truncate(self.line_start + self.last_line().trim_end_matches(' ').len());
        }
        self.break_line();
    }

    fn variation<G: Notation>(&mut self, position: &mut G, ply: u32, steps: &[Step]) {
        (self.opener, self.needs_number) = ("(", true);
        self.line(position, ply, steps);
        if self.last_line().len() >= LINE_BYTES {
            self.break_line();
        }
        self.text.push(')');
        self.needs_number = true;
    }

    fn line<G: Notation>(&mut self, position: &mut G, first_ply: u32, steps: &[Step]) {
        // Chinese programs read a line at a time, and take any number for Red's.
        let is_in_rows = matches!(self.style, Style::Chinese | Style::Traditional);
        for (step, ply) in steps.iter().zip(first_ply..) {
            self.comment(&step.preface);
            let mv = step.text(position, self.style);
            if ply % 2 == 0 {
                if is_in_rows && ply > first_ply {
                    self.break_line();
                }
                self.words(&[&(ply / 2 + 1).to_string(), ". ", &mv]);
            } else if self.needs_number && (!is_in_rows || ply == first_ply) {
                self.words(&[&(ply / 2 + 1).to_string(), "... ", &mv]);
            } else {
                self.word(&mv);
            }
            self.needs_number = false;
            step.glyphs.iter().for_each(|glyph| self.word(&format!("${glyph}")));
            self.comment(&step.comment);
            for variation in step.variations.iter().filter(|steps| !steps.is_empty()) {
                self.variation(position, ply, variation);
            }
            step.play(position);
        }
        steps.iter().for_each(|_| position.unmake());
    }
}
