//! The languages that there are catalogues for.

use std::str::FromStr;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use liangyi_records::ParseError;
use liangyi_records::notation::Style;

const ENGLISH: &str = concat!(
    include_str!("en/game.ftl"),
    include_str!("en/review.ftl"),
    include_str!("en/rulings.ftl"),
    include_str!("en/commands.ftl"),
    include_str!("en/play.ftl"),
);
const CHINESE: &str = concat!(
    include_str!("zh/game.ftl"),
    include_str!("zh/review.ftl"),
    include_str!("zh/rulings.ftl"),
    include_str!("zh/commands.ftl"),
    include_str!("zh/play.ftl"),
    include_str!("zh/faults.ftl"),
    include_str!("zh/help.ftl"),
);

type Catalogue = FluentBundle<FluentResource>;

/// A language to speak to people in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Chinese, in simplified characters.
    Chinese,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::English, Self::Chinese];

    /// The language of a locale such as `zh-CN` or `zh_TW.UTF-8`, or else English.
    pub fn of_locale(locale: &str) -> Self {
        locale.parse().unwrap_or_default()
    }

    /// Its code in ISO 639-1.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// The notation of Xiangqi that belongs to the language, if one does.
    pub fn notation(self) -> Option<Style> {
        (self == Self::Chinese).then_some(Style::Chinese)
    }

    /// A message, if the language's catalogue has it.
    pub(super) fn format(self, id: &str, arguments: &FluentArgs<'_>) -> Option<String> {
        static IN_ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| load(Language::English, ENGLISH));
        static IN_CHINESE: LazyLock<Catalogue> = LazyLock::new(|| load(Language::Chinese, CHINESE));
        let catalogue = match self {
            Self::English => &IN_ENGLISH,
            Self::Chinese => &IN_CHINESE,
        };
        let (pattern, mut errors) = (catalogue.get_message(id)?.value()?, Vec::new());
        let text = catalogue.format_pattern(pattern, Some(arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text)
    }
}

fn load(language: Language, source: &str) -> Catalogue {
    let mut catalogue = Catalogue::new_concurrent(Vec::from_iter(language.code().parse()));
    // The marks that isolate right-to-left text would end up in files and terminals.
    catalogue.set_use_isolating(false);
    let messages = FluentResource::try_new(source.into()).expect("the catalogue is well formed");
    catalogue.add_resource(messages).expect("no message is there twice");
    catalogue
}

impl FromStr for Language {
    type Err = ParseError;

    /// Whatever follows the code, such as a region, is ignored.
    fn from_str(locale: &str) -> Result<Self, ParseError> {
        let code = locale.split(['-', '_', '.']).next().unwrap_or_default();
        let known = Self::ALL.iter().find(|language| language.code().eq_ignore_ascii_case(code));
        known.copied().ok_or_else(|| ParseError::unknown(locale, "a language", "en or zh"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// The arguments that each message uses, but for those that only choose a word's form.
    fn arguments(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let (mut messages, mut id) = (BTreeMap::<&str, BTreeSet<&str>>::new(), "");
        for line in source.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_lowercase()) {
                id = line.split(' ').next().unwrap();
            }
            let shown = line.split("{ $").skip(1).filter_map(|rest| {
                let (name, after) = rest.split_once(' ')?;
                after.starts_with('}').then_some(name)
            });
            messages.entry(id).or_default().extend(shown);
        }
        messages
    }

    #[test]
    fn chinese_has_every_message_and_shows_the_same_arguments() {
        let chinese = arguments(CHINESE);
        for (id, shown) in arguments(ENGLISH) {
            let is_put_otherwise = ["ending-win", "judge-ended", "piece-on"].contains(&id);
            assert!(chinese.get(id).is_some_and(|own| is_put_otherwise || *own == shown), "{id}");
        }
        assert!(ENGLISH.is_ascii());
    }
}
