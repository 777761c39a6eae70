//! `liangyi study`

mod outputs;
mod source;
mod tree;
mod worth;

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use liangyi_lab::matches::Player;
use liangyi_lab::study::{Profile, Study, Switch, Topic};
use liangyi_records::epd::Record;
use liangyi_records::files::FileKind;

use self::outputs::Outputs;
use self::source::Source;
use crate::arguments::{Experiment, StateFiles};
use crate::interrupt;
use crate::positions::Positions;
use crate::progress::Progress;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// What each kind of null-move pruning saves, and where it goes wrong
    NullMove {
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        audit: Auditing,
        #[command(flatten)]
        games: Playoff,
    },
    /// The Elo of null move, or of another switch, by the nodes for a move
    #[command(
        after_help = "Example:\n  liangyi study worth lmr --budgets 2000,20000 --games 400 --html lmr.html"
    )]
    Worth(worth::Arguments),
    /// Every setting of some switches: each one's effect, and each pair's
    #[command(after_help = "Example:\n  liangyi study interaction nullmove lmr reversefutility")]
    Interaction {
        /// NAME for on against off, NAME=VALUE against the default, or NAME=ONE/OTHER
        #[arg(value_name = "SWITCH", default_values = ["nullmove", "lmr", "reversefutility"])]
        switches: Vec<Switch>,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        games: Playoff,
    },
    /// The tree of a small search, node by node
    #[command(
        after_help = "Example:\n  liangyi study tree --fen \"k1K5/p7/8/nB6/8/8/8/8 w\" --html tree.html"
    )]
    Tree(tree::Arguments),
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
        audit: Auditing,
        #[command(flatten)]
        games: Playoff,
    },
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    source: Source,
    /// classical has no other pruning, reductions or extensions; modern has all of them [default: classical; modern for interaction]
    #[arg(long)]
    profile: Option<Profile>,
    /// Leave out a row that needs more nodes than this in a position [default: 100000000]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    #[command(flatten)]
    experiment: Experiment,
    #[command(flatten)]
    state: StateFiles,
    /// Print the figures of each position: as CSV, or with --json within each row
    #[arg(long)]
    by_position: bool,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args, Default)]
pub struct Auditing {
    /// The cut-offs of depth 1 to audit in each position, halved for each further ply; 0 is none [default: 8; 64 in up to 32 positions]
    #[arg(long, value_name = "N")]
    audit: Option<u32>,
    /// Save the positions of the false cut-offs as EPD
    #[arg(long, value_name = "FILE")]
    epd: Option<PathBuf>,
}

#[derive(clap::Args, Default)]
pub struct Playoff {
    /// Also let each row play this many games against the first
    #[arg(long, value_name = "N", default_value_t = 0)]
    games: usize,
    /// The nodes for each move of those games [default: 20000]
    #[arg(long, value_name = "N")]
    game_nodes: Option<u64>,
    /// Start those games from the FEN or EPD lines of this file, instead of from random openings
    #[arg(long, value_name = "FILE", requires = "games")]
    openings: Option<PathBuf>,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (no_audit, no_games) = (Auditing::default(), Playoff::default());
    match arguments {
        Arguments::NullMove { common, audit, games } => {
            common.run(Topic::NullMove, audit, games, out)
        }
        Arguments::Worth(arguments) => worth::run(arguments, out),
        Arguments::Interaction { switches, mut common, games } => {
            common.profile.get_or_insert(Profile::Modern);
            common.run(Topic::Interaction(switches), no_audit, games, out)
        }
        Arguments::Tree(arguments) => tree::run(arguments, out),
        Arguments::Ordering(common) => common.run(Topic::Ordering, no_audit, no_games, out),
        Arguments::Quiescence(common) => common.run(Topic::Quiescence, no_audit, no_games, out),
        Arguments::Perceptron(common) => common.run(Topic::Perceptron, no_audit, no_games, out),
        Arguments::Compare { rows, common, audit, games } => {
            common.run(Topic::Compare(rows), audit, games, out)
        }
    }
}

impl Common {
    fn run(
        self,
        topic: Topic,
        audit: Auditing,
        games: Playoff,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let (positions, source) = self.source.read()?;
        let game = positions.records.first().map(|record| record.position.game());
        let openings =
            Positions::read_if_any(games.openings.as_deref(), game, Record::require_ongoing)?;
        let mut study = Study::new(topic, positions.records.clone());
        (study.profile, study.setup) = (self.profile.unwrap_or_default(), self.experiment.setup()?);
        (study.source, study.seed, study.state) = (source, self.source.seed, self.state.state);
        study.max_nodes = self.max_nodes.unwrap_or(study.max_nodes);
        study.audit_samples = audit.audit.unwrap_or(study.audit_samples);
        (study.games, study.game_nodes) =
            (games.games, games.game_nodes.unwrap_or(study.game_nodes));
        study.openings = openings.records.iter().map(|record| record.position.clone()).collect();
        study.setup.signals = interrupt::signals();
        let inputs: Vec<PathBuf> =
            self.source.suite.iter().chain(&games.openings).cloned().collect();
        self.outputs.check(&inputs)?;
        audit.epd.iter().try_for_each(|path| {
            self.outputs.overwrite.check(path, FileKind::FalseCutoffs, &inputs)
        })?;

        let progress = Progress::new(0);
        let mut findings = study.run(|stage, done, total| progress.show(done, total, stage))?;
        drop(progress);
        if !self.by_position {
            findings.rows.iter_mut().for_each(|row| row.by_position.clear());
        }
        // Neither a full disk nor a closed pipe may cost the other output.
        let printed = match (self.experiment.json, self.by_position, self.outputs.csv) {
            (true, ..) => writeln!(out, "{}", serde_json::to_string(&findings)?),
            (_, true, _) => findings.write_csv_by_position(out),
            (_, _, true) => findings.write_csv(out),
            _ => write!(out, "{findings}"),
        };
        self.outputs.save(|| findings.to_html(), || findings.plots(), &inputs)?;
        audit
            .epd
            .iter()
            .try_for_each(|path| interrupt::save(path, findings.false_cutoffs_as_epd()))?;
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
        positions.finish().and(openings.finish())
    }
}
