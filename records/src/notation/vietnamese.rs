//! Vietnamese notation, which is WXF's four fields with other signs: `P2-5`, `M8.7`, `Xt/1`.

/// The same move in WXF.
pub(crate) fn to_wxf(word: &str) -> Option<String> {
    let (piece, &[which, way, number @ b'1'..=b'9']) = word.as_bytes().split_last_chunk()? else {
        return None;
    };
    let way = match way {
        b'.' => '+',
        b'/' => '-',
        b'-' => '.',
        _ => return None,
    };
    let which = match which.to_ascii_lowercase() {
        file @ b'1'..=b'9' => file.into(),
        b't' => '+',
        b'g' => '.',
        b's' => '-',
        _ => return None,
    };
    let piece = match &piece.to_ascii_uppercase()[..] {
        b"X" => 'R',
        b"P" => 'C',
        b"M" => 'H',
        b"T" => 'E',
        b"S" => 'A',
        b"TG" => 'K',
        b"B" => 'P',
        _ => return None,
    };
    Some(format!("{piece}{which}{way}{}", char::from(number)))
}

/// Whether it is a Vietnamese move that could not be legal in WXF, as `P5.6` and `B7-5` could.
pub(crate) fn is_distinct(word: &str) -> bool {
    let is_wxf = match *word.as_bytes() {
        [b'P' | b'p', from, b'.', to] => from.abs_diff(to) == 1,
        [b'B' | b'b', from, b'-', to] => from.abs_diff(to) == 2,
        _ => false,
    };
    !is_wxf && to_wxf(word).is_some()
}
