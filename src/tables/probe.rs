//! `liangyi tables probe` and `info`

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, ensure};
use liangyi_core::tablebase::{Counts, Material, Precision, Value};
use liangyi_core::{Coordinates, Outlook};
use liangyi_engine::tablebases::{HasTablebases, Shared, TableError, TableFiles};
use liangyi_records::{GameKind, Playable, Position, with_game};
use serde_json::json;

use super::names;
use crate::arguments::Start;

#[derive(clap::Args)]
pub struct Probe {
    /// The folder of tables [default: those that are built in]
    #[arg(long, value_name = "DIR")]
    tables: Option<OsString>,
    #[command(flatten)]
    start: Start,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Info {
    /// Such as KRvKAABB
    material: String,
    /// The folder of tables
    #[arg(long, value_name = "DIR")]
    tables: OsString,
    /// xiangqi or chess; needed only if the folder has the table of both
    #[arg(long)]
    game: Option<GameKind>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

/// What the tables say of a position or a move.
struct Answer {
    value: Value,
    result: &'static str,
    plies: Option<u16>,
}

impl Answer {
    fn of<G: Playable>(
        tables: &Shared<G>,
        position: &G,
        seen_from: fn(Value) -> Value,
    ) -> anyhow::Result<Self> {
        let material = position.board().material();
        let (value, precision) = tables.value(position).with_context(|| {
            tables.take_warnings().pop().unwrap_or_else(|| match position.right() {
                Some(_) => TableError::Missing(material.oriented::<G>().title::<G>()).to_string(),
                None => "no table has a position in which a side may castle".into(),
            })
        })?;
        let value = seen_from(value);
        let result = match value.outlook() {
            Outlook::Win => "win",
            Outlook::Loss => "loss",
            _ if G::draws_are_proved(material) => "draw",
            _ => "unproved",
        };
        Ok(Self { value, result, plies: value.plies().filter(|_| precision == Precision::EXACT) })
    }

    fn describe(&self) -> String {
        self.plies.map_or(self.result.into(), |plies| format!("{} in {plies} plies", self.result))
    }
}

pub fn probe(arguments: Probe, out: &mut impl Write) -> anyhow::Result<()> {
    let files = arguments.tables.as_deref().map(TableFiles::open).transpose()?;
    let (whole, moves, plies_left) =
        with_game!(&arguments.start.position()?, |game| answers(game, files.as_ref()))?;
    let is_in_time = whole.plies.map(|plies| i32::from(plies) <= plies_left);
    if arguments.json {
        let moves = moves
            .iter()
            .map(|(mv, it)| json!({ "move": mv, "result": it.result, "plies": it.plies }));
        let moves: serde_json::Value = moves.collect();
        let value = json!({ "result": whole.result, "plies": whole.plies, "within_move_limit": is_in_time, "moves": moves });
        return Ok(writeln!(out, "{value}")?);
    }
    writeln!(out, "{}", whole.describe())?;
    if is_in_time == Some(false) {
        writeln!(out, "The move limit is {plies_left} plies away, and may draw the game first.")?;
    } else if whole.result == "unproved" {
        writeln!(
            out,
            "Neither side can force mate, but one may lose by perpetual check or chase."
        )?;
    }
    Ok(moves.iter().try_for_each(|(mv, answer)| writeln!(out, "  {mv:<6}{}", answer.describe()))?)
}

/// The answer for the position, those for its moves with the best first, and the plies to the move limit.
type Answers = (Answer, Vec<(String, Answer)>, i32);

fn answers<G: HasTablebases>(position: &G, files: Option<&TableFiles>) -> anyhow::Result<Answers> {
    let tables = files.map_or_else(|| G::built_in(), G::among);
    let (whole, mut moves) = (Answer::of(tables, position, |value| value)?, Vec::new());
    for mv in position.legal_moves() {
        let mut after = position.clone();
        after.make(mv);
        moves.push((
            position.write_move(mv, Coordinates::default()),
            Answer::of(tables, &after, Value::before_move)?,
        ));
    }
    moves.sort_by_key(|(_, answer)| -answer.value.merit());
    Ok((whole, moves, position.plies_to_move_limit()))
}

pub fn info(arguments: Info, out: &mut impl Write) -> anyhow::Result<()> {
    fn counts_in<G: Playable>(
        _: &G,
        files: &TableFiles,
        material: Material,
    ) -> Result<(Counts, u64), TableError> {
        let header = files.header::<G>(material)?;
        Ok((header.counts[usize::from(material != material.oriented::<G>())], header.bytes))
    }
    let (files, mut found) = (TableFiles::open(&arguments.tables)?, Vec::new());
    for (game, materials) in names::readings(&arguments.material, arguments.game)? {
        ensure!(materials.len() == 1, "{} is a set; name one table", arguments.material);
        found.push(
            with_game!(&Position::start(game), |start| counts_in(start, &files, materials[0]))
                .map(|read| (game, read)),
        );
    }
    found.sort_by_key(|read| matches!(read, Err(TableError::Missing(_))));
    let (game, (Counts { legal, wins, losses, longest, .. }, bytes)) = found.swap_remove(0)?;
    match arguments.json {
        true => writeln!(
            out,
            "{}",
            json!({ "game": game.name(), "legal": legal, "wins": wins, "losses": losses, "longest": longest, "bytes": bytes })
        )?,
        false => writeln!(
            out,
            "{game} {}: {legal} legal positions, {wins} wins, {losses} losses; the longest win takes {longest} plies",
            arguments.material
        )?,
    }
    Ok(())
}
