//! What the engine says to people, in their language.
//!
//! The messages are [Fluent](https://projectfluent.org) catalogues, in a folder for each language.
//!
//! ```
//! use liangyi_core::Side;
//! use liangyi_engine::words::{Language, Words};
//! use liangyi_records::GameKind;
//!
//! let words = Words::new(Language::of_locale("zh-CN"), GameKind::Xiangqi);
//! assert_eq!(words.side(Side::First), "红方");
//! ```

mod faults;
mod language;
mod mates;
mod rulings;

use fluent_bundle::FluentArgs;
#[doc(hidden)]
pub use fluent_bundle::FluentValue as Argument;
use liangyi_core::{Reason, Score, Side, Verdict};
use liangyi_records::GameKind;
use liangyi_records::notation::Style;

pub use self::language::Language;
#[doc(hidden)]
pub use self::mates::Solved;
pub use self::rulings::{ExplainedMove, Explanation};
use crate::Worth;

/// The least score, in hundredths of a pawn, that stands for a win which endgame tables prove.
const TABLE_WIN: i32 = 14_000;

/// A message of the catalogues: `say!(words, "play-saved", file = name)`.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.say(&$id, &[$((stringify!($name), $crate::words::Argument::from($value))),*])
    };
}

/// The words of one language for one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Words {
    language: Language,
    game: GameKind,
}

impl Words {
    /// The words of a language for a game.
    pub fn new(language: Language, game: GameKind) -> Self {
        Self { language, game }
    }

    /// Their language.
    pub fn language(self) -> Language {
        self.language
    }

    /// Their game.
    pub fn game(self) -> GameKind {
        self.game
    }

    /// Whether a typed `word` is one of those that the message `id` lists, in any language.
    #[doc(hidden)]
    pub fn is_word_for(word: &str, id: &str) -> bool {
        Language::ALL.iter().any(|&language| {
            say!(Self::new(language, GameKind::default()), id).split(' ').any(|own| own == word)
        })
    }

    /// A message, if the language has it. Every message may also use `$game`.
    #[doc(hidden)]
    pub fn find(self, id: &str, arguments: &[(&str, Argument<'_>)]) -> Option<String> {
        let game = [("game", Argument::from(self.game.name()))];
        self.language.format(id, &FluentArgs::from_iter(arguments.iter().chain(&game).cloned()))
    }

    /// What [`say!`] calls.
    #[doc(hidden)]
    pub fn say(self, id: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        let message = self.find(id, arguments);
        debug_assert!(message.is_some(), "there is no message {id}");
        message.unwrap_or_else(|| id.into())
    }

    /// The notation that people expect to read: Chinese or WXF in Xiangqi, and algebraic in chess.
    pub fn style(self) -> Style {
        self.style_or(if self.game == GameKind::Xiangqi { Style::Wxf } else { Style::San })
    }

    /// The language's own notation for the game if it has one, and otherwise `other`. Traditional
    /// characters stay as they are.
    pub fn style_or(self, other: Style) -> Style {
        let own = self.language.notation().filter(|own| own.suits(self.game));
        own.filter(|_| other != Style::Traditional).unwrap_or(other).or_usual(self.game)
    }

    /// `Red`, `红方`
    pub fn side(self, side: Side) -> String {
        say!(self, ["side-first", "side-second"][side.index()])
    }

    /// A side's piece, given by the name that its game has for it.
    #[doc(hidden)]
    pub fn piece(self, side: Side, name: &str) -> String {
        say!(self, format!("piece-{name}"), side = ["first", "second"][side.index()])
    }

    /// `perpetual check`, `长将`
    pub fn reason(self, reason: Reason) -> String {
        self.reason_named(&reason.to_string())
    }

    /// The same, from the reason's name in JSON.
    #[doc(hidden)]
    pub fn reason_named(self, name: &str) -> String {
        self.translate("reason", name)
    }

    /// A phrase that a crate below has in English, from the message that is named after it.
    fn translate(self, kind: &str, english: &str) -> String {
        self.translation(kind, english).unwrap_or_else(|| english.into())
    }

    fn translation(self, kind: &str, english: &str) -> Option<String> {
        let words = english.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let id = words.fold(kind.to_string(), |id, word| format!("{id}-{}", word.to_lowercase()));
        self.find(&id, &[])
    }

    /// `Red wins by checkmate`, `黑方被将死，红方胜`
    pub fn verdict(self, verdict: Verdict) -> String {
        self.ending(verdict.winner, &verdict.reason.to_string())
    }

    /// The same for the reason with this `name` in English, which may be no rule: `resignation`.
    #[doc(hidden)]
    pub fn ending(self, winner: Option<Side>, name: &str) -> String {
        let reason = self.reason_named(name);
        let Some(side) = winner else { return say!(self, "ending-draw", reason = reason) };
        let (side, loser) = (self.side(side), self.side(!side));
        say!(self, "ending-win", side = side, loser = loser, reason = reason, name = name)
    }

    /// A score for the side to move: `+0.25`, `mate -3`, `3步被杀`.
    pub fn score(self, score: impl Into<Worth>) -> String {
        let count = |id: &str, moves: i32| {
            say!(self, id, moves = moves.abs(), winning = if moves > 0 { "yes" } else { "no" })
        };
        match score.into() {
            Worth::Mate(moves) => count("score-mate", moves),
            Worth::Forfeit(moves) => count("score-forfeit", moves),
            estimate => estimate.to_string(),
        }
    }

    /// A score for the first player, as it is told to both: `-1.20`, `Red mates in 3`, `黑优1.20`.
    pub fn advantage(self, score: Score) -> String {
        let is_ahead = score >= Score::DRAW;
        let side = self.side(if is_ahead { Side::First } else { Side::Second });
        match Worth::from(score) {
            Worth::Mate(moves) => say!(self, "advantage-mate", side = side, moves = moves.abs()),
            Worth::Forfeit(_) => say!(self, "advantage-forfeit", side = side),
            Worth::Cp(lead) if lead.abs() >= TABLE_WIN => {
                say!(self, "advantage-table", side = side)
            }
            Worth::Cp(0) => say!(self, "advantage-level"),
            Worth::Cp(lead) => say!(
                self,
                if is_ahead { "advantage-first" } else { "advantage-second" },
                pawns = format!("{:.2}", f64::from(lead.abs()) / 100.0)
            ),
        }
    }

    /// `a, b`, `a，b`
    #[doc(hidden)]
    pub fn list(self, items: &[String]) -> String {
        items.join(&say!(self, "between-items"))
    }

    /// Whole sentences, one after another.
    #[doc(hidden)]
    pub fn paragraph(self, sentences: &[String]) -> String {
        sentences.join(&say!(self, "between-sentences"))
    }
}
