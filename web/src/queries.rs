//! Questions about rules and notation, which are answered at once.

use liangyi_core::{Coordinates, Game, MAX_GAME_PLIES, MoveError, Notation, Piece, Side};
use liangyi_engine::Options;
use liangyi_engine::handicap::Handicap;
use liangyi_engine::options::Form;
use liangyi_engine::player::MAX_LEVEL;
use liangyi_records::read::MAX_RECORD_BYTES;
use liangyi_records::{Encoding, GameRecord, Outcome, Position, with_game};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::context::{Context, Place};
use crate::record::FlatRecord;
use crate::{Refusal, refusal};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Query {
    /// What the page would otherwise have to know by itself.
    Facts {},
    /// A record with its positions and its moves written out.
    Tree(FlatRecord),
    /// Whose turn it is, the legal moves, and the ruling if there is one.
    Situation(Place),
    /// The node that a move in any notation leads to.
    Step { place: Place, text: String },
    /// A record as a file.
    File { record: FlatRecord, format: String },
}

/// Answers a [`Query`].
#[wasm_bindgen]
pub fn answer(settings: &str, query: &str) -> Result<String, Refusal> {
    let context = Context::parse(settings)?;
    let answer = match serde_json::from_str(query).map_err(refusal)? {
        Query::Facts {} => facts(&context),
        Query::Tree(record) => record.checked(&context)?.to_tree(context.style),
        Query::Situation(place) => situation(&context, &context.reach(&place)?),
        Query::Step { place, .. } if place.moves.len() >= MAX_GAME_PLIES => {
            return Err(refusal(MoveError::GameTooLong));
        }
        Query::Step { place, text } => {
            let position = context.reach(&place)?;
            let mv = context.words(position.game()).read_move(&position, &text)?;
            context.steps(&position, &[mv]).remove(0)
        }
        Query::File { record, format } => file(&record.checked(&context)?, &format)?,
    };
    Ok(answer.to_string())
}

/// A PGN or XQF file, and what the format had no room for.
fn file(record: &GameRecord, format: &str) -> Result<Value, Refusal> {
    if format != "xqf" {
        return Ok(json!({ "contents": record.to_pgn(record.style), "losses": [] }));
    }
    let written = record.to_xqf(Encoding::GBK).map_err(refusal)?;
    let losses: Vec<String> = written.losses.iter().map(ToString::to_string).collect();
    Ok(json!({ "contents": written.contents, "losses": losses }))
}

fn facts(context: &Context) -> Value {
    let rule_sets = match Options::control("Rules").map(|control| control.form()) {
        Some(Form::Combo { all, .. }) => all,
        _ => Vec::new(),
    };
    let of_pieces = Handicap::all(context.game).filter(|handicap| handicap.free_moves() == 0);
    let handicaps = of_pieces.map(|handicap| {
        json!({
            "key": handicap.key(),
            "name": context.words(context.game).handicap(handicap),
            "fens": Side::BOTH.map(|giver| handicap.position(giver).fen()),
        })
    });
    json!({
        "handicaps": handicaps.collect::<Value>(),
        "startFen": Position::start(context.game).fen(),
        "ruleSets": rule_sets,
        "maxLevel": MAX_LEVEL,
        "maxPlies": MAX_GAME_PLIES,
        "maxFileBytes": MAX_RECORD_BYTES,
    })
}

fn situation(context: &Context, position: &Position) -> Value {
    let words = context.words(position.game());
    let ruling = with_game!(&*position, |game| game.verdict()).map(|verdict| {
        json!({
            "result": verdict.winner.map_or(Outcome::Draw, Outcome::Win).text(),
            "points": verdict.winner.map_or(0.5, |winner| f32::from(winner == Side::First)),
            "text": words.verdict(verdict),
            "repetition": words.explain(position, context.style),
        })
    });
    with_game!(&*position, |game| json!({
        "turn": game.side_to_move().index(),
        "legal": legal_moves(game),
        "ruling": ruling,
    }))
}

/// A move's `targets` are the squares that a player may point at: in castling, the rook's as well.
fn legal_moves<G: Notation>(position: &G) -> Vec<Value> {
    let describe = |mv| {
        let (target, promotion) = position.written_target(mv, Coordinates::default());
        json!({
            "move": position.write_move(mv, Coordinates::default()),
            "from": mv.from().index(),
            "targets": [target.index(), mv.to().index()],
            "promotion": promotion.map(|kind| G::letter(Piece::new(position.side_to_move(), kind))),
        })
    };
    position.legal_moves().into_iter().map(describe).collect()
}
