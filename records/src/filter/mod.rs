//! Choosing games by player, date and position.

mod period;

use std::collections::HashMap;
use std::sync::LazyLock;

use hanconv::RawDictionary;
use liangyi_core::{Notation, Side};

pub use self::period::Period;
use crate::notation::fold_character;
use crate::{GameRecord, Position, Step, with_game};

/// What a game must be like. The default takes every game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Any part of a player's name, in any letter case and either Chinese script.
    pub player: Option<String>,
    /// The side that this player had.
    pub side: Option<Side>,
    /// The game was played in this period or later.
    pub since: Option<Period>,
    /// It was played in this period or earlier.
    pub until: Option<Period>,
    /// Its main line has a position with these pieces and this side to move.
    pub reaching: Option<Position>,
}

/// Whether a game passes a [`Filter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// It does.
    Yes,
    /// It does not.
    No,
    /// It might, but its date is missing or too vague to tell.
    Undated,
}

impl Filter {
    /// Whether a game passes.
    pub fn fit(&self, record: &GameRecord) -> Fit {
        let reaches = |target: &Position| {
            with_game!(&record.start, |start| {
                target.of().is_some_and(|target| reaches(start, &record.moves, target))
            })
        };
        let by_date = self.fit_of_date(record);
        let may_fit = by_date != Fit::No
            && !self.sides(record).is_empty()
            && self.reaching.as_ref().is_none_or(reaches);
        if may_fit { by_date } else { Fit::No }
    }

    /// The sides of a game that fit [`player`](Self::player) and [`side`](Self::side).
    pub fn sides(&self, record: &GameRecord) -> Vec<Side> {
        let part = self.player.as_deref().map(plain_name);
        let is_wanted = |&side: &Side| {
            let has = |part: &str| {
                record.player(side).is_some_and(|name| plain_name(name).contains(part))
            };
            self.side.is_none_or(|wanted| wanted == side) && part.as_deref().is_none_or(has)
        };
        Side::BOTH.into_iter().filter(is_wanted).collect()
    }

    fn fit_of_date(&self, record: &GameRecord) -> Fit {
        if self.since.is_none() && self.until.is_none() {
            return Fit::Yes;
        }
        let date = ["Date", "UTCDate"].iter().find_map(|tag| Period::of_tag(record.tag(tag)?));
        let Some(date) = date else { return Fit::Undated };
        if self.since.is_some_and(|since| since.is_after(date))
            || self.until.is_some_and(|until| date.is_after(until))
        {
            Fit::No
        } else if self.since.is_none_or(|since| since.first <= date.first)
            && self.until.is_none_or(|until| date.last <= until.last)
        {
            Fit::Yes
        } else {
            Fit::Undated
        }
    }
}

fn reaches<G: Notation>(start: &G, moves: &[Step], target: &G) -> bool {
    let is_target = |position: &G| {
        position.side_to_move() == target.side_to_move() && position.mailbox() == target.mailbox()
    };
    let mut position = start.clone();
    is_target(start)
        || moves.iter().any(|step| {
            step.play(&mut position);
            is_target(&position)
        })
}

/// A name as it is compared. Chinese names are often padded, as in `吕　钦`, so a space counts
/// only between words of other scripts.
fn plain_name(name: &str) -> String {
    let is_chinese = |c: char| c >= '\u{2E80}';
    let folded: String = name.chars().map(fold_character).map(simplified).collect();
    let mut plain = String::new();
    for word in folded.to_lowercase().split_whitespace() {
        let needs_space = plain.ends_with(|c| !is_chinese(c)) && !word.starts_with(is_chinese);
        plain.extend([if needs_space { " " } else { "" }, word]);
    }
    plain
}

/// By character and not by phrase, so that a part of a name changes just as the whole does.
fn simplified(c: char) -> char {
    static TABLE: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
        let pair = |(from, to): (&str, &str)| from.chars().next().zip(to.chars().next());
        RawDictionary::TSCharacters.iter().filter_map(pair).collect()
    });
    *TABLE.get(&c).unwrap_or(&c)
}
