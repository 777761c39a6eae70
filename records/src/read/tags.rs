//! What is said of a game before its moves: PGN's tags, and the labelled lines of Chinese texts.

use super::draft::KNOWN_TAGS;
use crate::GameKind;

/// Tags that show a new game even where a comment has been left open.
pub(super) const OPENING_TAGS: [&str; 7] = ["Event", "Game", "Site", "Date", "White", "Red", "FEN"];

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Each tag that may be given as a label, with its Chinese names, simplified and traditional.
const LABELS: [(&str, [&str; 2]); 9] = [
    ("Title", ["标题", "標題"]),
    ("Event", ["赛事", "賽事"]),
    ("Site", ["地点", "地點"]),
    ("Date", ["日期", "日期"]),
    ("Round", ["轮次", "輪次"]),
    ("Red", ["红方", "紅方"]),
    ("White", ["白方", "白方"]),
    ("Black", ["黑方", "黑方"]),
    ("Result", ["结果", "結果"]),
];

/// The tag and the value of a line such as `红方: 许银川` or `White: Morphy`.
pub(super) fn labelled(line: &str) -> Option<(&'static str, &str)> {
    let after = |label: &&str| line.strip_prefix(label)?.trim_start().strip_prefix([':', '：']);
    let found = LABELS.iter().find_map(|(name, labels)| {
        Some((*name, labels.iter().chain([name]).find_map(after)?.trim()))
    });
    found.filter(|(_, value)| !value.is_empty())
}

/// A name without its case and spacing. A control character is written as a space, so counts as one.
fn plain(name: &str) -> String {
    let is_spacing = |c: char| c.is_whitespace() || c.is_control() || "-_".contains(c);
    name.to_lowercase().replace(is_spacing, "")
}

/// The game that the value of a `Game` or `Variant` tag names.
pub(crate) fn game_named(name: &str) -> Option<GameKind> {
    match plain(name).as_str() {
        "chinesechess" | "xiangqi" | "中国象棋" | "中國象棋" | "象棋" => {
            Some(GameKind::Xiangqi)
        }
        "chess" | "chess960" | "fischerandom" | "fischerrandom" | "wild/fr" => {
            Some(GameKind::Chess)
        }
        _ => None,
    }
}

/// Whether the value of a `Variant` tag names no other rules, but at most another start.
pub(super) fn is_plain_variant(name: &str) -> bool {
    let name = plain(name);
    let usual = ["", "?", "standard", "normal", "classical", "orthodox", "setup", "fromposition"];
    usual.contains(&name.trim_end_matches("chess")) && name != "chess"
        || ["odds", "handicap", "thematic", "让子", "讓子"].iter().any(|word| name.contains(word))
}

/// A tag that was typed without its quotes, as `[Event Club]`, and what follows it. Outside the
/// tag section its name must be a well-known one, since it may be a remark in brackets.
pub(super) fn unquoted_tag(text: &str, is_among_tags: bool) -> Option<(&str, String, &str)> {
    /// The standard's limit for a line.
    const LONGEST: usize = 255;
    let (inside, _) =
        text[..text.floor_char_boundary(LONGEST)].strip_prefix('[')?.split_once(']')?;
    let (name, value) = inside.trim().split_once([' ', '\t', ':', '='])?;
    let is_known = KNOWN_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_name = name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric);
    let value = value.trim();
    let value = value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(value);
    ((is_known || (is_name && is_among_tags)) && !value.contains(QUOTES))
        .then(|| (name, value.into(), &text[inside.len() + 2..]))
}

/// Whether text that begins with a bracket, and is no tag, was meant for one.
pub(super) fn is_broken_tag(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(40)];
    let name = start[1..].split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    OPENING_TAGS.contains(&name) || start.contains('"') || name_and_rest(text).is_some()
}

/// The name of the tag that `text` seems to begin with, and all that follows it from its quote on.
fn name_and_rest(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_-+#=:".contains(c))?);
    Some((name, rest.trim_start()))
        .filter(|(name, rest)| !name.is_empty() && rest.starts_with(QUOTES))
}

/// The name and value of the tag that `text` begins with, and what follows it. Programs forget to
/// escape quotes and backslashes, so the value ends at a quote that has a bracket after it.
pub(super) fn tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, quoted) = name_and_rest(text)?;
    // Between straight quotes, curly ones are part of the value.
    let is_straight = quoted.starts_with('"') && quoted.trim_end().ends_with("\"]");
    let quotes = if is_straight { &QUOTES[..1] } else { &QUOTES };
    let rest = quoted.strip_prefix(QUOTES)?.trim_end();
    let (mut value, mut chars) = (String::new(), rest.char_indices().peekable());
    while let Some((at, c)) = chars.next() {
        let after = &rest[at + c.len_utf8()..];
        if c == '\\' && after != "\"]" {
            value.push(chars.next_if(|next| "\"\\".contains(next.1)).map_or(c, |next| next.1));
        } else if quotes.contains(&c)
            && let Some(after) = after.trim_start().strip_prefix(']')
        {
            return Some((name, value, after));
        } else {
            value.push(c);
        }
    }
    None
}
