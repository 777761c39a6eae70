//! What a record leaves unsaid: the game, the side that moves first, and how ranks are counted.
//! The possible readings are tried, the likeliest first.

use liangyi_core::fen::FenError;
use liangyi_core::{Game, Side};

use super::draft::Draft;
use super::words::NULL_MOVES;
use super::{Fault, Known, RecordError, dialects, replay, tags};
use crate::notation::{Style, side_by_numerals};
use crate::{GameKind, GameRecord, Outcome, Position, Step, with_game};

/// The game, unless its main line cannot be read, and what is to be reported of it.
pub(super) fn choose(mut draft: Draft, known: Known) -> (Option<GameRecord>, Vec<RecordError>) {
    dialects::respell_vietnamese(&mut draft);
    let game = match draft
        .fault
        .take()
        .map_or_else(|| game_of(&draft, known).map_err(|fault| fault.at(draft.line)), Err)
    {
        Ok(game) => game,
        Err(error) => return (None, vec![error]),
    };
    if game == GameKind::Chess {
        dialects::respell_chess(&mut draft);
    }
    let mut furthest: Option<(usize, RecordError)> = None;
    for start in starts(&draft, game) {
        for style in styles(&draft, game, known) {
            let failure = match &start {
                Err(fault) => (0, fault.clone().at(draft.line)),
                Ok(start) => {
                    let mut record = GameRecord::new(start.clone());
                    record.style = draft.style.unwrap_or(style);
                    match with_game!(&*start, |start| replay::run(
                        &draft,
                        start,
                        record.first_ply(),
                        style
                    )) {
                        Ok((moves, flaws)) => return (Some(complete(record, moves, draft)), flaws),
                        Err(failure) => failure,
                    }
                }
            };
            if furthest.as_ref().is_none_or(|best| failure.0 > best.0) {
                furthest = Some(failure);
            }
        }
    }
    (None, furthest.into_iter().map(|failure| failure.1).collect())
}

/// The tag's result counts. What else the record says of the result is kept beside it.
fn complete(record: GameRecord, moves: Vec<Step>, mut draft: Draft) -> GameRecord {
    let text = draft.tag("Result").unwrap_or("*").to_string();
    let outcome = Outcome::of_tag(&text)
        .filter(|&outcome| outcome != Outcome::Unknown)
        .unwrap_or(draft.outcome);
    if Outcome::parse(&text).is_none() && text.chars().nth(1).is_some() {
        draft.set_tag("ResultText", &text);
    }
    if ![outcome, Outcome::Unknown].contains(&draft.outcome) {
        draft.set_tag("ResultAfterMoves", draft.outcome.text());
    }
    GameRecord { moves, outcome, tags: draft.tags, comment: draft.comment, ..record }
}

fn game_of(draft: &Draft, known: Known) -> Result<GameKind, Fault> {
    let by_variant = match draft.tag("Variant").filter(|name| !tags::is_plain_variant(name)) {
        Some(name) if known.game.is_none() => {
            Some(tags::game_named(name).ok_or_else(|| Fault::Variant(name.into()))?)
        }
        _ => None,
    };
    let shown =
        draft.tag("FEN").and_then(GameKind::of_fen).or(draft.style.map(|_| GameKind::Xiangqi));
    if let Some((found, wanted)) = shown.zip(known.game).filter(|(found, wanted)| found != wanted) {
        return Err(Fault::OtherGame { found, wanted });
    }
    let by_tags = || {
        draft.tag("Game").and_then(tags::game_named).or(draft.tag("Red").map(|_| GameKind::Xiangqi))
    };
    Ok(shown.or(known.game).or(by_variant).or_else(by_tags).unwrap_or_else(|| game_by_moves(draft)))
}

/// `1. e4 e5 2. Ke1` is legal in Xiangqi, but is far likelier to be chess with a slip in it. So a
/// record is of Xiangqi only if it says something that chess cannot, and reads further that way.
fn game_by_moves(draft: &Draft) -> GameKind {
    const PLIES: usize = 12;
    let plies_read = |game: GameKind, style: Style| {
        with_game!(&Position::start(game), |start| replay::plies_read(draft, start, style, PLIES))
    };
    let is_foreign =
        |word: &str| word.starts_with(['A', 'C', 'E', 'H', 'P']) || word.contains(['i', '0', '9']);
    let reads_further = || {
        let as_chess = plies_read(GameKind::Chess, Style::San);
        as_chess < PLIES
            && [Style::San, Style::Pychess]
                .iter()
                .any(|&style| plies_read(GameKind::Xiangqi, style) > as_chess)
    };
    let is_xiangqi = match draft.main_line().next().and_then(Style::of) {
        Some(style) if style.is_relative() => true,
        Some(Style::San) => draft.main_line().take(PLIES).any(is_foreign) && reads_further(),
        _ => reads_further(),
    };
    if is_xiangqi { GameKind::Xiangqi } else { GameKind::Chess }
}

/// In Xiangqi files the side to move is often wrong or missing, and the first move settles it.
fn starts(draft: &Draft, game: GameKind) -> Vec<Result<Position, Fault>> {
    let fen = draft.tag("FEN").unwrap_or(game.start_fen());
    let mut fields: Vec<&str> =
        fen.split(';').next().unwrap_or_default().split_whitespace().collect();
    let stated = fields.get(1).map(|side| side.eq_ignore_ascii_case("b"));
    if let Some(is_second) = stated.filter(|_| game == GameKind::Chess) {
        let start = Position::from_fen(fen, game).or_else(|error| {
            // A textbook's diagram of a finished mate may name the winner as the side to move.
            let may_be_mate =
                draft.nodes.is_empty() && matches!(error, FenError::OpponentInCheck { .. });
            fields[1] = if is_second { "w" } else { "b" };
            let is_mate =
                |start: &Position| with_game!(&*start, |start| start.legal_moves().is_empty());
            let turned = Position::from_fen(&fields.join(" "), game).ok();
            turned.filter(|start| may_be_mate && is_mate(start)).ok_or(error.into())
        });
        return vec![start];
    }
    let first_word = draft.main_line().next().unwrap_or_default();
    let by_case = || {
        let is_upper = |word: &str| word.contains(char::is_uppercase);
        let is_mixed =
            Style::of(first_word) == Some(Style::Wxf) && draft.main_line().take(2).any(is_upper);
        (is_mixed && !is_upper(first_word)).then_some(true)
    };
    let by_numerals = side_by_numerals(first_word).filter(|_| replay::tells_sides_apart(draft));
    let is_second = by_numerals
        .map(|side| side == Side::Second)
        .or_else(by_case)
        .or(draft.opens_with_dots.then_some(true));
    let likely = is_second.or(stated).unwrap_or(false);
    // A move relative to its player reads as well for one as for the other, so it settles nothing.
    let is_relative = Style::of(first_word).is_some_and(Style::is_relative);
    let is_certain = (is_relative && is_second.is_some())
        || (draft.tag("FEN").is_none() && draft.style.is_none());

    fields.resize(fields.len().max(2), "");
    let sides = [likely, !likely].into_iter().take(if is_certain { 1 } else { 2 });
    sides
        .map(|is_second| {
            fields[1] = if is_second { "b" } else { "w" };
            Ok(Position::from_fen(&fields.join(" "), game)?)
        })
        .collect()
}

fn styles(draft: &Draft, game: GameKind, known: Known) -> Vec<Style> {
    let words = || draft.main_line().filter(|word| !NULL_MOVES.contains(word)).take(20);
    let style = match words().next().and_then(Style::of) {
        Some(Style::Chinese) if words().any(|word| Style::of(word) == Some(Style::Traditional)) => {
            Style::Traditional
        }
        style => style.filter(|style| style.suits(game)).unwrap_or(Style::usual(game)),
    };
    let from_one = match style {
        _ if game == GameKind::Chess || draft.style.is_some() => return vec![style],
        Style::San => Style::Pychess,
        Style::Coordinates => Style::CoordinatesFromOne,
        Style::Iccs if known.style.is_some() => Style::CoordinatesFromOne,
        _ => return vec![style],
    };
    let says = |tag: &str, text: &str| draft.tag(tag).is_some_and(|value| value.contains(text));
    let is_likely = says("Format", "1-10")
        || (says("Site", "pychess") && draft.tag("Variant") == Some("Xiangqi"))
        || words()
            .any(|word| word.contains("10") || (style == Style::San && word.starts_with('P')));
    match known.style {
        Some(known) => vec![if known.counts_ranks_from_one() { from_one } else { style }],
        None if is_likely => vec![from_one, style],
        // One or two moves may be legal by chance when they are counted in the wrong way.
        None if words().nth(3).is_none() && draft.tag("FEN").is_some() => vec![style],
        None => vec![style, from_one],
    }
}
