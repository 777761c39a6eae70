//! `liangyi study`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use liangyi_lab::matches::Player;
use liangyi_lab::study::{self, Findings, Profile, Study, Topic};
use liangyi_records::epd::Record;
use liangyi_records::files::FileKind;

use crate::arguments::{Experiment, Overwrite, Start};
use crate::interrupt;
use crate::positions::Positions;
use crate::progress::Progress;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// What each kind of null-move pruning saves, and where it goes wrong
    NullMove {
        #[command(flatten)]
        common: Common,
        /// The cut-offs of depth 1 to audit in each position, halved for each further ply; 0 is none [default: 64]
        #[arg(long, value_name = "N")]
        audit: Option<u32>,
        /// Save the positions of the false cut-offs as EPD
        #[arg(long, value_name = "FILE")]
        epd: Option<PathBuf>,
        #[command(flatten)]
        games: Playoff,
    },
    /// What each way of ordering the moves saves
    Ordering(Common),
    /// How the score swings from depth to depth without quiescence, and what the cure costs
    Quiescence(Common),
    /// What the linear evaluation learns from the best moves of a suite: Golch's experiment
    Perceptron(Common),
    /// Any settings against the first of them
    Compare {
        /// self, and then any ,NAME=VALUE
        #[arg(value_name = "ROW", required = true)]
        rows: Vec<Player>,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        games: Playoff,
    },
}

#[derive(clap::Args)]
pub struct Common {
    /// Use the positions of this EPD file instead of the built-in ones
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    /// classical has no other pruning, reductions or extensions; modern has all of them
    #[arg(long, default_value = "classical")]
    profile: Profile,
    /// Leave out a row that needs more nodes than this in a position [default: 100000000]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    #[command(flatten)]
    experiment: Experiment,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also write one page with plots and diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write each plot into this folder, as SVG
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(clap::Args, Default)]
pub struct Playoff {
    /// Also let each row play this many games against the first
    #[arg(long, value_name = "N", default_value_t = 0)]
    games: usize,
    /// The nodes for each move of those games [default: 20000]
    #[arg(long, value_name = "N")]
    game_nodes: Option<u64>,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (topic, common, games, audit, epd) = match arguments {
        Arguments::NullMove { common, audit, epd, games } => {
            (Topic::NullMove, common, games, audit, epd)
        }
        Arguments::Ordering(common) => (Topic::Ordering, common, Playoff::default(), None, None),
        Arguments::Quiescence(common) => {
            (Topic::Quiescence, common, Playoff::default(), None, None)
        }
        Arguments::Perceptron(common) => {
            (Topic::Perceptron, common, Playoff::default(), None, None)
        }
        Arguments::Compare { rows, common, games } => {
            (Topic::Compare(rows), common, games, None, None)
        }
    };
    let positions = common.positions()?;
    let mut study = Study::new(topic, positions.records.clone());
    (study.profile, study.setup, study.games) =
        (common.profile, common.experiment.setup()?, games.games);
    study.max_nodes = common.max_nodes.unwrap_or(study.max_nodes);
    study.audit_samples = audit.unwrap_or(study.audit_samples);
    study.game_nodes = games.game_nodes.unwrap_or(study.game_nodes);
    study.setup.signals = interrupt::signals();
    for (path, kind) in [(&common.html, FileKind::Html), (&epd, FileKind::FalseCutoffs)] {
        path.iter()
            .try_for_each(|path| common.overwrite.check(path, kind, common.suite.as_slice()))?;
    }
    if let Some(folder) = &common.plots {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
    }

    let progress = Progress::new(0);
    let findings = study.run(|stage, done, total| progress.show(done, total, stage))?;
    drop(progress);
    // Neither a full disk nor a closed pipe may cost the other output.
    let printed = common.print(&findings, out);
    common.save(&findings)?;
    epd.iter().try_for_each(|path| interrupt::save(path, findings.false_cutoffs_as_epd()))?;
    printed?;
    ensure!(
        !interrupt::has_come(),
        "interrupted; the report is of the {} positions that were finished",
        findings.positions
    );
    ensure!(
        !findings.rows.is_empty(),
        "every row was too costly: raise --max-nodes or lower --depth"
    );
    positions.finish()
}

impl Common {
    fn positions(&self) -> anyhow::Result<Positions> {
        if let Some(path) = &self.suite {
            return Positions::read(path, self.start.game, Record::require_ongoing);
        }
        if self.start.fen.is_none() {
            return Ok(Positions::of(study::built_in_positions(
                self.start.game.unwrap_or_default(),
            )));
        }
        let mut record = Record::new(self.start.position()?);
        record.id = Some("the position".into());
        record.require_ongoing().map_err(|bad| bad.error)?;
        Ok(Positions::of(vec![record]))
    }

    fn print(&self, findings: &Findings, out: &mut impl Write) -> anyhow::Result<()> {
        if self.experiment.json {
            writeln!(out, "{}", serde_json::to_string(findings)?)?;
        } else if self.csv {
            findings.write_csv(out)?;
        } else {
            write!(out, "{findings}")?;
        }
        Ok(())
    }

    fn save(&self, findings: &Findings) -> anyhow::Result<()> {
        if let Some(path) = &self.html {
            interrupt::save(path, findings.to_html()?)?;
        }
        if let Some(folder) = &self.plots {
            for (name, svg) in findings.plots()? {
                let path = folder.join(name);
                self.overwrite.check(&path, FileKind::Svg, self.suite.as_slice())?;
                interrupt::save(&path, svg)?;
            }
        }
        Ok(())
    }
}
