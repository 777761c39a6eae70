//! Writing Portable Game Notation: chess in SAN, Xiangqi in ICCS coordinates.

use liangyi_core::{Coordinates, Move, Notation, Side};

use crate::{GameKind, Position, san, with_game};

const LINE_WIDTH: usize = 79;

/// A game that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// Where it began.
    pub start: Position,
    /// The players' names, by [`Side::index`].
    pub players: [String; 2],
    /// The other tags, such as `Event`, `Date`, `Round` and `Termination`.
    pub tags: Vec<(String, String)>,
    /// The legal moves, each with its comment, which may be empty.
    pub moves: Vec<(Move, String)>,
    /// How it ended.
    pub outcome: Outcome,
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither did.
    Draw,
    /// It is not known.
    Unknown,
}

impl Outcome {
    /// The result as PGN gives it.
    pub fn text(self) -> &'static str {
        match self {
            Self::Win(Side::First) => "1-0",
            Self::Win(Side::Second) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl GameRecord {
    /// A game with no moves yet.
    pub fn new(start: Position, players: [String; 2]) -> Self {
        Self { start, players, tags: Vec::new(), moves: Vec::new(), outcome: Outcome::Unknown }
    }

    /// The game as PGN, ending with the blank line that parts it from the next.
    pub fn to_pgn(&self) -> String {
        let (tags, tokens) =
            with_game!(&self.start, |start| (self.all_tags(start), self.movetext(start)));
        let mut text: String =
            tags.iter().map(|(name, value)| format!("[{name} {}]\n", quoted(value))).collect();
        let mut width = LINE_WIDTH;
        for token in tokens {
            let is_new_line = width + 1 + token.len() > LINE_WIDTH;
            text.push(if is_new_line { '\n' } else { ' ' });
            width = token.len() + if is_new_line { 0 } else { width + 1 };
            text += &token;
        }
        text + "\n\n"
    }

    /// The standard's seven tags in their order, those that set up the game, and then the rest.
    fn all_tags<G: Notation>(&self, start: &G) -> Vec<(&str, String)> {
        let is_xiangqi = self.start.game() == GameKind::Xiangqi;
        let mut tags: Vec<(&str, String)> =
            is_xiangqi.then(|| ("Game", "Chinese Chess".into())).into_iter().collect();
        for (name, unknown) in
            [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")]
        {
            let given = self.tags.iter().find(|tag| tag.0 == name);
            tags.push((name, given.map_or(unknown.into(), |tag| tag.1.clone())));
        }
        tags.extend(
            [if is_xiangqi { "Red" } else { "White" }, "Black"]
                .into_iter()
                .zip(self.players.clone()),
        );
        tags.push(("Result", self.outcome.text().into()));
        tags.extend((!start.is_orthodox()).then(|| ("Variant", "Chess960".into())));
        if start.fen() != G::START_FEN {
            tags.extend([("SetUp", "1".into()), ("FEN", start.fen())]);
        }
        tags.extend(is_xiangqi.then(|| ("Format", "ICCS".into())));
        for (name, value) in &self.tags {
            if tags.iter().all(|tag| tag.0 != name) {
                tags.push((name, value.clone()));
            }
        }
        tags
    }

    fn movetext<G: Notation>(&self, start: &G) -> Vec<String> {
        let mut number: u32 =
            start.fen().rsplit(' ').next().and_then(|text| text.parse().ok()).unwrap_or(1);
        let (mut position, mut tokens, mut needs_number) = (start.clone(), Vec::new(), true);
        for (mv, comment) in &self.moves {
            match position.side_to_move() {
                Side::First => tokens.push(format!("{number}.")),
                Side::Second => {
                    tokens.extend(needs_number.then(|| format!("{number}...")));
                    number += 1;
                }
            }
            tokens.push(if self.start.game() == GameKind::Xiangqi {
                iccs(&position, *mv)
            } else {
                san::write(&position, *mv)
            });
            needs_number = !comment.is_empty();
            tokens.extend(
                needs_number.then(|| {
                    format!("{{{}}}", one_line(comment).replace('{', "(").replace('}', ")"))
                }),
            );
            position.make(*mv);
        }
        tokens.push(self.outcome.text().into());
        tokens
    }
}

/// `H2-E2`
fn iccs<G: Notation>(position: &G, mv: Move) -> String {
    let mut text = position.write_move(mv, Coordinates::default()).to_ascii_uppercase();
    text.insert(2, '-');
    text
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Any text as a string of PGN or EPD.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}
