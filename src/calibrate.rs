//! `liangyi calibrate`

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use liangyi_core::Score;
use liangyi_records::files::{self, FileKind};
use liangyi_train::OddsSample;

use crate::games::{Games, Reading, Reception};

#[derive(clap::Args)]
pub struct Arguments {
    /// The evaluation file whose win/draw/loss model is fitted again
    #[arg(value_name = "FILE")]
    evaluation: PathBuf,
    /// Games that it has played, as `match --pgn` saves them
    #[arg(value_name = "GAMES", required = true)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let model = files::read_model(&arguments.evaluation)?;
    files::check_output(&arguments.evaluation, Some(FileKind::Evaluation), &arguments.games)?;
    let (mut games, mut sample) = (Games::new(&arguments.reading), OddsSample::default());
    for path in &arguments.games {
        games.read(path, |record| {
            let game = record.start.game();
            ensure!(
                game.name() == model.game(),
                "the evaluation is for {}, and a game is of {game}",
                model.game()
            );
            sample.add(&record);
            Ok(Reception::Taken)
        })?;
    }
    let model = sample.calibrate(model)?;
    files::write_atomically(&arguments.evaluation, model.to_bytes())?;
    writeln!(out, "Fitted to {} games. Wins, draws and losses in a thousand:", sample.games())?;
    for (pieces, pawns) in [32, 16].into_iter().flat_map(|pieces| [0, 1, 3].map(|it| (pieces, it)))
    {
        let [wins, draws, losses] =
            model.odds().chances(Score::estimate(100 * pawns), pieces).permille();
        writeln!(out, "{pieces} pieces, +{pawns}.00: {wins:>4} {draws:>4} {losses:>4}")?;
    }
    games.finish()
}
