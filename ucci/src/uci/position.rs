//! `position`, and working out which game and which rank numbering the GUI means.

use liangyi_core::fen::FenError;
use liangyi_core::{Coordinates, MoveError, Notation};

use super::Dialect;
use crate::command::GuiPosition;
use crate::{GameKind, Options, Position, with_game};

/// Reads `{fen FEN | startpos} [moves ...]`. Without `position` before it, it `is_bare`: the habit
/// of Xiangqi GUIs, all of which number the ranks from 0.
pub(super) fn parse(
    dialect: &Dialect,
    words: &[&str],
    is_bare: bool,
    options: &Options,
) -> Result<GuiPosition, String> {
    let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
    let (start, moves) = match words.iter().position(|word| is(word, "moves")) {
        Some(index) => (&words[..index], &words[index + 1..]),
        None => (words, &[][..]),
    };
    let game = if is_bare { GameKind::Xiangqi } else { dialect.start_game(options) };
    let start = match start {
        [word] if is(word, "startpos") => Position::start(game),
        [word, fen @ ..] if is(word, "fen") => {
            read_fen(fen, game, options.interface.chess960).map_err(|error| error.to_string())?
        }
        _ => return Err("expected 'startpos' or 'fen FEN', and then 'moves'".into()),
    };

    let known = options.interface.ranks.forced().or(is_bare.then_some(false));
    let likely = known.unwrap_or(dialect.ranks_from_one(options));
    let played = play(&start, moves, likely).or_else(|error| match known {
        Some(_) => Err(error),
        // Report the numbering that got further: it is the one that the GUI meant.
        None => play(&start, moves, !likely)
            .map_err(|other| if progress(&other) > progress(&error) { other } else { error }),
    });
    played.map_err(|error| error.to_string())
}

/// A GUI that has not asked for Chess960 means ordinary castling by `KQkq`, and could not play any
/// other: where the pieces are not at home, its letters are stale.
fn read_fen(fields: &[&str], game: GameKind, is_chess960: bool) -> Result<Position, FenError> {
    let fen = fields.join(" ");
    let position = Position::from_fen(&fen, game)?;
    let is_usual = |letter: char| "KQkq".contains(letter);
    if is_chess960
        || with_game!(&position, |game| game.is_orthodox())
        || !fen.split_whitespace().nth(2).unwrap_or_default().chars().all(is_usual)
    {
        return Ok(position);
    }
    let mut fields: Vec<String> = position.fen().split(' ').map(String::from).collect();
    fields[2] = fields[2].chars().filter(|&letter| is_usual(letter)).chain(['-']).collect();
    Position::from_fen(&fields.join(" "), game)
}

fn play(start: &Position, moves: &[&str], ranks_from_one: bool) -> Result<GuiPosition, MoveError> {
    let mut style = Coordinates::default();
    style.ranks_from_one = ranks_from_one;
    let mut position = start.clone();
    with_game!(&mut position, |game| game.play_all(moves, style, |_| ()))?;
    Ok(GuiPosition { position, ranks_from_one })
}

fn progress(error: &MoveError) -> usize {
    if let MoveError::InList { number, .. } = error { *number } else { 0 }
}
