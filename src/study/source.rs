//! The positions that a study searches.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use liangyi_lab::study::{self, Sampler};
use liangyi_records::epd::Record;

use crate::arguments::Start;
use crate::games::{Games, Reception};
use crate::positions::{self, Positions};

/// The positions that are drawn from games, unless told otherwise.
const USUAL_SAMPLE: usize = 200;

#[derive(clap::Args)]
pub struct Source {
    /// Use the positions of this EPD file, or a sample from this file or folder of games, instead of the built-in ones
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pub suite: Option<PathBuf>,
    /// Use the built-in zugzwangs, which were picked because null move fails in them
    #[arg(long, conflicts_with_all = ["fen", "suite"])]
    zugzwangs: bool,
    /// Use only this many positions, drawn at random [default: all; from games, 200]
    #[arg(long, value_name = "N", conflicts_with = "fen", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    sample: Option<u32>,
    /// Decides which positions are drawn, and which openings are played
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    start: Start,
}

impl Source {
    /// The positions, and what they are or are a sample of.
    pub fn read(&self) -> anyhow::Result<(Positions, Option<String>)> {
        let game = self.start.game.unwrap_or_default();
        let (mut positions, source) = match &self.suite {
            Some(path) if path.is_dir() || positions::holds_games(path) => {
                return self.sample_games(path);
            }
            Some(path) => {
                let positions = Positions::read(path, self.start.game, Record::require_ongoing)?;
                (positions, self.sample.map(|_| sample_of(path)))
            }
            None if self.start.fen.is_some() => {
                let mut record = Record::new(self.start.position()?);
                record.id = Some("the position".into());
                record.require_ongoing().map_err(|bad| bad.error)?;
                let fen = record.position.fen();
                (Positions::of(vec![record]), Some(fen))
            }
            None if self.zugzwangs => {
                (Positions::of(study::zugzwang_positions(game)), Some("picked zugzwangs".into()))
            }
            None => (Positions::of(study::built_in_positions(game)), Some("built in".into())),
        };
        if let Some(wanted) = self.sample {
            let mut sampler = Sampler::new(wanted as usize, self.seed);
            positions.records.drain(..).for_each(|record| sampler.add_position(record));
            positions.records = sampler.finish();
        }
        Ok((positions, source))
    }

    fn sample_games(&self, path: &Path) -> anyhow::Result<(Positions, Option<String>)> {
        let wanted = self.sample.map_or(USUAL_SAMPLE, |wanted| wanted as usize);
        let (mut sampler, mut games, mut kind) =
            (Sampler::new(wanted, self.seed), Games::default(), self.start.game);
        games.read(path, |record| {
            let (shown, wanted) = (record.start.game(), *kind.get_or_insert(record.start.game()));
            if shown != wanted {
                return Ok(Reception::Refused(format!(
                    "it is of {shown}, and the study of {wanted}"
                )));
            }
            sampler.add_game(&record);
            Ok(Reception::Taken)
        })?;
        let mut positions = Positions::of(sampler.finish());
        ensure!(
            !positions.records.is_empty(),
            "{} has no position that can be used",
            path.display()
        );
        positions.complaint = games.finish().err().map(|error| error.to_string());
        Ok((positions, Some(sample_of(path))))
    }
}

/// Only the file's own name, so that the states of other machines fit.
fn sample_of(path: &Path) -> String {
    format!("a sample of {}", path.file_name().unwrap_or(path.as_os_str()).display())
}
