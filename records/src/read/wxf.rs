//! `.wxf` files, which are read by turning each line into PGN.

use crate::write::quoted;

const KEYS: [&str; 13] = [
    "FORMAT", "GAME", "RED", "BLACK", "RESULT", "DATE", "EVENT", "SITE", "ROUND", "AUTHOR", "FEN",
    "OPENING", "TIME",
];

/// Whether the line shows that its file is of this kind.
pub(super) fn is_sign(line: &str) -> bool {
    let squeezed: String = line.chars().take(40).filter(|c| !c.is_whitespace()).collect();
    ["FORMATWXF", "START{"].iter().any(|sign| squeezed.to_ascii_uppercase().starts_with(sign))
}

#[derive(Default)]
pub(super) struct Translator {
    is_in_moves: bool,
    is_in_remark: bool,
}

impl Translator {
    pub fn translate(&mut self, line: &str) -> String {
        let (key, value) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        if !self.is_in_moves
            && !self.is_in_remark
            && KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
        {
            // The name is followed by fields for ratings and times, which are usually empty.
            let value = value.trim_matches(|c: char| c == ';' || c.is_whitespace());
            let is_wanted = !value.is_empty() && !key.eq_ignore_ascii_case("GAME");
            return if is_wanted { format!("[{key} {}]", quoted(value)) } else { String::new() };
        }
        let (mut translated, mut rest) = (String::new(), line);
        while let Some(c) = rest.chars().next() {
            let after = |mark: &str| {
                let (start, after) = rest.split_at_checked(mark.len())?;
                start.eq_ignore_ascii_case(mark).then_some(after)
            };
            rest = if let Some(after) = after(if self.is_in_remark { "*/" } else { "/*" }) {
                translated.push(if self.is_in_remark { '}' } else { '{' });
                self.is_in_remark ^= true;
                after
            } else if self.is_in_remark {
                translated.push(if c == '}' { ')' } else { c });
                &rest[c.len_utf8()..]
            } else if let Some(after) = after("START{").or(after("START {")) {
                self.is_in_moves = true;
                after
            } else if let Some(after) = after("}END").or(after("} END")) {
                translated.push_str(" * ");
                self.is_in_moves = false;
                after
            } else {
                translated.push(c);
                &rest[c.len_utf8()..]
            };
        }
        translated
    }
}
