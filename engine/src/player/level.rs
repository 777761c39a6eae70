//! Playing below full strength, in the way that people do: by seeing less, and by liking a move
//! that is nearly as good.

use liangyi_core::search::{Limits, Report, Settings};

/// The `Skill Level` of full strength.
pub const MAX_LEVEL: u32 = 20;

/// Some levels with their ratings; `docs/playing.md` says how those were estimated.
const RATINGS: [(f64, f64); 7] = [
    (0.0, 500.0),
    (3.0, 1300.0),
    (8.0, 1600.0),
    (11.0, 1750.0),
    (14.0, 2000.0),
    (17.0, 2400.0),
    (19.0, 2600.0),
];
pub(crate) const ELO_RANGE: (u32, u32) = (RATINGS[0].1 as u32, RATINGS[RATINGS.len() - 1].1 as u32);

/// No iteration starts after this many nodes at level 0, and this many times more at each level.
const NODES: (f64, f64) = (60.0, 1.5);
/// The most that a move's score is misjudged by at level 0, and what is left of that at each level.
const SPREAD: (f64, f64) = (700.0, 0.82);
/// Below this level, captures are followed for only as many plies as the level's number.
const SEES_EXCHANGES: f64 = 3.0;
/// How many moves are compared.
const LINES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    /// `None` is full strength.
    level: Option<f64>,
    /// In hundredths of a pawn.
    spread: i32,
}

impl Handicap {
    pub fn new(level: u32, elo: Option<u32>, least_spread: i32) -> Option<Self> {
        let by_level = (level < MAX_LEVEL).then_some(f64::from(level));
        let level =
            [by_level, elo.map(|elo| level_of(elo.into()))].into_iter().flatten().reduce(f64::min);
        let spread =
            level.map_or(0, |level| (SPREAD.0 * SPREAD.1.powf(level)) as i32).max(least_spread);
        (spread > 0).then_some(Self { level, spread })
    }

    pub fn is_full_strength(self) -> bool {
        self.level.is_none()
    }

    pub fn apply(self, limits: &mut Limits, settings: &mut Settings) {
        settings.lines = settings.lines.max(LINES);
        if let Some(level) = self.level {
            limits.soft_nodes = Some((NODES.0 * NODES.1.powf(level)) as u64);
            settings.threads = 1;
            if level < SEES_EXCHANGES {
                limits.depth = Some(1);
                settings.quiescence_plies =
                    Some(settings.quiescence_plies.unwrap_or(u32::MAX).min(level as u32));
            }
        }
    }

    /// Puts the line that is to be played first, and keeps so many in all. A mate is not thrown away.
    pub fn choose(self, report: &mut Report, lines: usize) {
        if report.score().is_some_and(|score| !score.is_decisive()) {
            let felt = report.lines.iter().map(|line| line.score + fastrand::i32(0..=self.spread));
            let chosen = felt.zip(0..).max().map_or(0, |(_, index)| index);
            report.lines[..=chosen].rotate_right(1);
        }
        report.lines.truncate(lines);
    }
}

fn level_of(elo: f64) -> f64 {
    let above =
        RATINGS.iter().position(|rating| rating.1 >= elo).unwrap_or(RATINGS.len() - 1).max(1);
    let [(low, low_elo), (high, high_elo)] = [RATINGS[above - 1], RATINGS[above]];
    low + (high - low) * (elo - low_elo) / (high_elo - low_elo)
}
