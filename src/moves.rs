//! Moves that are given as arguments.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{anyhow, ensure};
use liangyi_core::{Game, MAX_GAME_PLIES, MoveError};
use liangyi_engine::say;
use liangyi_engine::words::{Language, Words};
use liangyi_records::{GameRecord, Step, with_game};

use crate::arguments::Start;

/// The file, if that is what the arguments are: `-`, a file that exists, or a name such as `game.pgn`.
pub fn file_among<'a>(
    given: &'a [OsString],
    start: &Start,
    language: Language,
) -> anyhow::Result<Option<&'a Path>> {
    let is_named_as_file = |path: &Path| {
        let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
        extension.len() >= 3 && extension.chars().all(|c| c.is_ascii_alphabetic())
    };
    let [only] = given else { return Ok(None) };
    let path = Path::new(only);
    if !(path == Path::new("-") || path.exists() || is_named_as_file(path)) {
        return Ok(None);
    }
    let (words, file) = (Words::new(language, Default::default()), path.display().to_string());
    ensure!(start.fen.is_none(), say!(words, "file-and-fen", file = file));
    Ok(Some(path))
}

/// The game that the moves make. An argument may hold several, with commas and move numbers.
pub fn game(given: &[OsString], start: &Start, language: Language) -> anyhow::Result<GameRecord> {
    let mut position = start.position_in(language)?;
    let (mut record, words) =
        (GameRecord::new(position.clone()), Words::new(language, position.game()));
    let texts: Vec<_> = given.iter().map(|text| text.to_string_lossy()).collect();
    let is_gap = |c: char| c.is_whitespace() || ",，、".contains(c);
    let moves = texts.iter().flat_map(|text| text.split(is_gap)).map(without_number);
    for (text, number) in moves.filter(|text| !text.is_empty()).zip(1..) {
        ensure!(number <= MAX_GAME_PLIES, MoveError::GameTooLong);
        let mv = words.read_move(&position, text).map_err(|why| {
            anyhow!(words.because(say!(words, "bad-move-number", number = number), why))
        })?;
        with_game!(&mut position, |game| game.make(mv));
        record.moves.push(Step::new(mv));
    }
    Ok(record)
}

/// `12.Nf3` and `12...` lose their number; `0-0` and WXF's `2P.5` have none.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { text }
}
