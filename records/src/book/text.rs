//! The form of a book that people edit: a FEN on a line, and then its moves as `e2e4{3} d2d4{1}`.

use std::fmt::Write;

use liangyi_core::{Coordinates, Notation};

use super::{BookFault, BookMove, Repertoire, Results};
use crate::files::meaningful_lines;
use crate::{Encoding, GameKind, Position, notation, with_game};

/// The first line of an exported book, before its version and its game. It makes even an empty one
/// a book.
const TITLE: &str = "# Liangyi book, version";
const VERSION: u16 = 1;

fn is_fen(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_some_and(|board| board.matches('/').count() >= 3 && !board.contains(['{', '.', ':']))
}

/// Whether a file that starts with these bytes is a book: a FEN comes first, or after a title.
pub(super) fn is_text(start: &[u8]) -> bool {
    let text =
        Encoding::of_mark(start).unwrap_or(Encoding::UTF_8).decode(start).replace('\r', "\n");
    let mut lines = meaningful_lines(&text).take(4).take_while(|(line, _)| !line.starts_with('['));
    text.contains(TITLE) || lines.any(|(line, _)| is_fen(line) && GameKind::of_fen(line).is_some())
}

pub(super) fn parse(text: &str) -> Result<Repertoire, BookFault> {
    let lines = meaningful_lines(text).skip_while(|(line, _)| !is_fen(line) && !line.contains('{'));
    let title = text.split_once(TITLE).and_then(|(_, rest)| rest.split_once(':'));
    if let Some(version) = title.and_then(|title| title.0.trim().parse().ok())
        && version > VERSION
    {
        return Err(BookFault::Version(version));
    }
    let titled = || title?.1.split_whitespace().next()?.parse().ok();
    let game = meaningful_lines(text).find_map(|(line, _)| GameKind::of_fen(line)).or_else(titled);
    let (mut repertoire, mut position) = (Repertoire::new(game.unwrap_or_default()), None);
    for (line, number) in lines {
        if is_fen(line) {
            let read = Position::from_fen(line, repertoire.game())
                .map_err(|error| BookFault::Fen(number, error))?;
            if read.game() != repertoire.game() {
                return Err(BookFault::Syntax(
                    number,
                    "a book holds one game, and this FEN is of the other",
                ));
            }
            position = Some(read);
        } else {
            let position = position
                .as_ref()
                .ok_or(BookFault::Syntax(number, "a FEN must come before the moves"))?;
            with_game!(&*position, |game| add_moves(&mut repertoire, game, line, number))?;
        }
    }
    Ok(repertoire)
}

fn add_moves<G: Notation>(
    repertoire: &mut Repertoire,
    position: &G,
    line: &str,
    number: usize,
) -> Result<(), BookFault> {
    let syntax =
        || BookFault::Syntax(number, "expected MOVE{WEIGHT} or MOVE{WEIGHT WINS/DRAWS/LOSSES}");
    let line: String = line.chars().map(notation::fold_character).collect();
    let mut rest = line.as_str();
    while !rest.is_empty() {
        let (word, after) = rest.split_at(rest.find([' ', '\t', '{', ',']).unwrap_or(rest.len()));
        let (counts, after) = match after.trim_start().strip_prefix('{') {
            Some(inside) => inside.split_once('}').ok_or_else(syntax)?,
            None => ("1", after),
        };
        let mv = notation::parse(position, word).map_err(|error| BookFault::Move(number, error))?;
        let counts = counts
            .split([' ', '/'])
            .filter(|count| !count.is_empty())
            .map(|count| count.parse().ok());
        let (weight, results) = match counts.collect::<Option<Vec<u32>>>().as_deref() {
            Some(&[weight]) => (weight, [0; 4]),
            Some(&[weight, wins, draws, losses]) => (weight, [wins, draws, losses, 0]),
            Some(&[weight, wins, draws, losses, unfinished]) => {
                (weight, [wins, draws, losses, unfinished])
            }
            _ => return Err(syntax()),
        };
        let entry =
            BookMove { results: Some(Results::from_counts(results)), ..BookMove::new(mv, weight) };
        repertoire.add_move(position, entry);
        rest = after.trim_start_matches([' ', '\t', ',']);
    }
    Ok(())
}

pub(super) fn write(repertoire: &Repertoire, with_results: bool) -> String {
    let mut text = format!("{TITLE} {VERSION}: {}\n", repertoire.game());
    for (position, moves) in repertoire.positions() {
        let word = |entry: &BookMove| {
            let mv =
                with_game!(&position, |game| game.write_move(entry.mv, Coordinates::default()));
            match entry.results.filter(|_| with_results) {
                Some(Results { wins, draws, losses, unfinished }) => {
                    let rest =
                        if unfinished > 0 { format!("/{unfinished}") } else { String::new() };
                    format!("{mv}{{{} {wins}/{draws}/{losses}{rest}}}", entry.weight)
                }
                None => format!("{mv}{{{}}}", entry.weight),
            }
        };
        let _ = writeln!(
            text,
            "{}\n{}",
            position.fen(),
            moves.iter().map(word).collect::<Vec<String>>().join(" ")
        );
    }
    text
}
