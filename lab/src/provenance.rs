//! What a result was made with, in words that stay the same from release to release.

use std::collections::BTreeMap;
use std::fmt;

use liangyi_core::search::{Limits, Technique};
use liangyi_engine::Options;
use liangyi_records::{GameKind, Playable, Position, with_game};
use serde::Serialize;

use crate::{Assignment, LabError, tuning};

/// The options that a search depends on, besides the techniques, the margins and the evaluation.
const OPTIONS: &str = "hash threads multipv rules nocapturelimit style pruning nullguard nullreduction nullverify nullpv nullstore quiescenceplies";

/// Values by name, as `--set` takes them.
pub(crate) type Settings = BTreeMap<String, String>;

/// All that it takes to repeat a study.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Provenance {
    /// Liangyi's version.
    pub version: &'static str,
    /// The evaluation, with a checksum of its weights.
    pub evaluation: String,
    /// Where the positions came from.
    pub positions: String,
    /// The seed.
    pub seed: u64,
    /// Every switch, option and margin of the search.
    pub settings: BTreeMap<String, String>,
    /// Those of them that are not the engine's defaults.
    #[serde(skip)]
    pub(crate) changed: Settings,
}

impl Provenance {
    pub(crate) fn new(
        options: &Options,
        game: GameKind,
        positions: String,
        seed: u64,
    ) -> Result<Self, LabError> {
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            evaluation: evaluation(options, game)?,
            positions,
            seed,
            settings: settings(options, game),
            changed: changes(&Options::default(), options, game)?,
        })
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { version, evaluation, positions, seed, .. } = self;
        write!(
            f,
            "Liangyi {version}; evaluation: {evaluation}; positions: {positions}; seed {seed}. "
        )?;
        write!(f, "Every setting is the default")?;
        if self.changed.is_empty() {
            write!(f, ".")
        } else {
            write!(f, ", but for {}.", in_words(&self.changed))
        }
    }
}

fn settings(options: &Options, game: GameKind) -> Settings {
    let names = OPTIONS.split(' ').chain(Technique::ALL.iter().map(|technique| technique.name()));
    let values = names.filter_map(|name| Some((name, options.value(name)?)));
    let margins =
        tuning::margins(game, options).into_iter().map(|(name, it)| (name, it.to_string()));
    values.chain(margins).map(|(name, value)| (name.into(), value)).collect()
}

/// The settings in which `options` differ from the `usual` ones.
pub(crate) fn changes(
    usual: &Options,
    options: &Options,
    game: GameKind,
) -> Result<Settings, LabError> {
    let [usual, changed] = [usual, options].map(|options| {
        let mut all = settings(options, game);
        all.insert("evaluation".into(), evaluation(options, game)?);
        Ok::<Settings, LabError>(all)
    });
    let (usual, mut changed) = (usual?, changed?);
    changed.retain(|name, value| usual.get(name) != Some(value));
    Ok(changed)
}

pub(crate) fn in_words(settings: &Settings) -> String {
    settings
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect::<Vec<String>>()
        .join(" ")
}

/// The evaluation that the options choose, with a checksum of its weights.
pub(crate) fn evaluation(options: &Options, game: GameKind) -> Result<String, LabError> {
    fn of<G: Playable>(_: &G, options: &Options) -> Result<String, LabError> {
        let model = options.model::<G>()?.rounded();
        let kind =
            model.width().map_or("linear".into(), |width| format!("network of {width} units"));
        let checksum = model.to_bytes().last_chunk().copied().map_or(0, u32::from_le_bytes);
        Ok(format!("{kind} {checksum:08x}"))
    }
    with_game!(&Position::start(game), |start| of(start, options))
}

pub(crate) fn limits(limits: Limits) -> String {
    let parts = [
        limits.depth.map(|depth| format!("depth {depth}")),
        limits.nodes.map(|nodes| format!("{nodes} nodes")),
        limits.move_time.map(|time| format!("{} ms", time.as_millis())),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(" or ")
}

pub(crate) fn assignments(assignments: &[Assignment]) -> String {
    let texts = assignments.iter().map(|it| format!("{}={}", it.name, it.value));
    texts.collect::<Vec<String>>().join(" ")
}

/// Tells one list of positions from another.
pub(crate) fn positions<'a>(positions: impl ExactSizeIterator<Item = &'a Position>) -> String {
    let (count, mut checksum) = (positions.len(), crc32fast::Hasher::new());
    positions.for_each(|position| checksum.update(position.fen().as_bytes()));
    format!("{count} with checksum {:08x}", checksum.finalize())
}

pub(crate) fn openings(openings: &[Position]) -> String {
    if openings.is_empty() { "random openings".into() } else { positions(openings.iter()) }
}
