//! Notations that can be told only from a whole record, and are respelled before it is played.

use super::draft::Draft;
use crate::notation::{Style, vietnamese};

const ENGLISH: &str = "KQRBN";
/// Other letters for the same pieces: German and Scandinavian, Dutch, French, Spanish and Italian,
/// Portuguese. A letter means the same piece in all that have it.
const LANGUAGES: [&str; 5] = ["KDTLS", "KDTLP", "RDTFC", "RDTAC", "RDTBC"];

/// `P2-5` is a move in WXF too, so a record is Vietnamese only if some move can be nothing else,
/// and none can only be WXF.
pub(super) fn respell_vietnamese(draft: &mut Draft) {
    let is_other = |word: &str| vietnamese::to_wxf(word).is_none() && Style::of(word).is_some();
    if !draft.main_line().any(is_other) && draft.main_line().any(vietnamese::is_distinct) {
        draft.respell(vietnamese::to_wxf);
    }
}

/// Respells a record whose piece letters are in lower case, or are all those of one other language.
pub(super) fn respell_chess(draft: &mut Draft) {
    if draft.main_line().any(has_small_piece_letter) {
        // In capitals, `bxc6` may be either the bishop's move or the pawn's.
        let may_be_bishops =
            |word: &str| word.starts_with('b') && Style::of(word) == Some(Style::San);
        draft.respell(|word| may_be_bishops(word).then(|| word.to_ascii_uppercase()));
    } else if let Some(language) = language(draft) {
        let english = |c: char| language.find(c).map_or(c, |at| ENGLISH.as_bytes()[at].into());
        draft.respell(|word| piece_letter(word).map(|_| word.chars().map(english).collect()));
    }
}

fn has_small_piece_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [b'k' | b'q' | b'r' | b'n', ..] | [b'b', b'b' | b'd'..=b'h', ..])
        && Style::of(word) == Some(Style::San)
}

/// The capital that names the piece that moves, or the one that a pawn becomes.
fn piece_letter(word: &str) -> Option<char> {
    let mut bytes = word.bytes();
    let capital = bytes.clone().find(u8::is_ascii_uppercase)?;
    bytes.any(|byte| byte.is_ascii_lowercase()).then_some(capital.into())
}

/// The first language that has all of the record's piece letters, unless English has.
fn language(draft: &Draft) -> Option<&'static str> {
    let has_all =
        |letters: &str| draft.main_line().filter_map(piece_letter).all(|c| letters.contains(c));
    // P is an English pawn only in a record that writes it for every pawn.
    let has_bare_pawn = || draft.main_line().any(|word| word.starts_with(char::is_lowercase));
    if has_all(ENGLISH) || (has_all("KQRBNP") && !has_bare_pawn()) {
        return None;
    }
    LANGUAGES.into_iter().find(|letters| has_all(letters))
}
