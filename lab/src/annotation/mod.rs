//! Going through a game, and marking where it went wrong.

mod page;

use std::fmt;
use std::time::Duration;

use liangyi_core::search::{Limits, Line, Memory};
use liangyi_core::{Prospect, Score, Side};
use liangyi_engine::Options;
use liangyi_records::{GameRecord, Playable, Step, notation, with_game};

pub use self::page::page;
use crate::analysis::{Worth, consider};
use crate::{LabError, Setup, parallel};

const DEFAULT_TIME: Duration = Duration::from_millis(200);
const NOTE_ENDING: &str = " was better.";
/// How much of the better line is given.
const LINE_PLIES: usize = 8;
/// The losses of expected points that earn each mark.
const LOSSES: [(f32, Mark); 3] =
    [(0.2, Mark::Blunder), (0.12, Mark::Mistake), (0.06, Mark::Inaccuracy)];
/// With more expected points than this a game is won...
const WON: f32 = 0.9;
/// ...and with less than this it is open.
const OPEN: f32 = 0.7;
/// A move that leaves fewer expected points than this has done worse than miss a win.
const LOST: f32 = 0.3;
/// Missing a mate this short is marked even if the game is still won.
const SHORT_MATE_PLIES: u32 = 5;

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
}

impl Mark {
    /// PGN's `?!`, `?` or `??`.
    fn glyph(self) -> u8 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake | Self::MissedWin => 2,
            Self::Blunder => 4,
        }
    }

    fn of(best: &Opinion, played: &Opinion) -> Option<Self> {
        let mates_within = |score: Score, most: u32| matches!(score.prospect(), Prospect::Mate { winning: true, plies } if plies <= most);
        let misses_mate =
            mates_within(best.score, SHORT_MATE_PLIES) && !mates_within(played.score, u32::MAX);
        if (misses_mate || (best.points >= WON && played.points < OPEN)) && played.points >= LOST {
            return Some(Self::MissedWin);
        }
        LOSSES.iter().find(|entry| best.points - played.points >= entry.0).map(|entry| entry.1)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
            Self::MissedWin => "Missed win",
        })
    }
}

/// How a position stands for one side.
#[derive(Clone, Copy, Debug)]
struct Opinion {
    score: Score,
    /// The points to expect, from 0 to 1.
    points: f32,
}

impl Opinion {
    fn for_side(self, is_same: bool) -> Self {
        if is_same { self } else { Self { score: -self.score, points: 1.0 - self.points } }
    }
}

/// A game that has been gone through.
#[derive(Clone, Debug)]
pub struct Annotated {
    record: GameRecord,
    marks: Vec<Option<Mark>>,
    /// Each position of the main line that was searched, for the first player.
    opinions: Vec<Opinion>,
}

impl Annotated {
    /// The game, with the marks and better lines added to what it had.
    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    /// The mark of each move of the main line.
    pub fn marks(&self) -> &[Option<Mark>] {
        &self.marks
    }
}

/// Searches each position of the main line. `progress` is told of the positions done and of all.
pub fn annotate(
    record: GameRecord,
    setup: &Setup,
    mut progress: impl FnMut(usize, usize),
) -> Result<Annotated, LabError> {
    let (options, limits, count) = (
        setup.options()?,
        setup.limits_or(Limits::move_time(DEFAULT_TIME)),
        record.moves.len() + 1,
    );
    let best_line = |ply: usize, memory: &mut Memory| {
        let mut position = record.start.clone();
        with_game!(&mut position, |game| record.moves[..ply]
            .iter()
            .for_each(|step| step.play(game)));
        let report = consider(&position, None, limits, &options, memory, &setup.signals)?;
        Ok((!setup.signals.is_stopped()).then(|| report.lines.into_iter().next()))
    };
    let (mut lines, mut has_gap) = (Vec::<Option<Line>>::new(), false);
    let is_wanted = |ply: usize| ply < count && !setup.signals.is_stopped();
    let jobs = setup.jobs(options.settings().threads).min(count);
    parallel::in_order_while(jobs, is_wanted, best_line, |line| {
        has_gap |= line.is_none();
        lines.extend(line.filter(|_| !has_gap));
        progress(lines.len(), count);
        Ok(())
    })?;
    Ok(with_game!(&mut options.ruled(&record.start), |start| mark(record, start, &lines, &options)))
}

fn mark<G: Playable>(
    mut record: GameRecord,
    position: &mut G,
    lines: &[Option<Line>],
    options: &Options,
) -> Annotated {
    let odds = options.odds::<G>();
    let judge = |position: &G, line: &Option<Line>, is_last: bool| {
        // People play on where the rules let them claim, so only the end of the game is ruled on.
        let verdict = position.verdict().filter(|_| is_last || line.is_none());
        let score = match (verdict, line) {
            (None, Some(line)) => line.score,
            _ => match verdict.and_then(|verdict| verdict.winner) {
                None => Score::DRAW,
                Some(winner) if winner == position.side_to_move() => Score::mate_in(0),
                Some(_) => -Score::mate_in(0),
            },
        };
        let points = odds.chances(score, position.occupied_squares().count()).expectation();
        Opinion { score, points }.for_side(position.side_to_move() == Side::First)
    };
    let plies = record.moves.len();
    let mut opinions = Vec::from_iter(lines.first().map(|line| judge(position, line, plies == 0)));
    let mut marks = Vec::new();
    for (ply, step) in record.moves.iter_mut().enumerate().take(lines.len().saturating_sub(1)) {
        let is_first = position.side_to_move() == Side::First;
        let better =
            lines[ply].as_ref().filter(|line| step.mv.is_some_and(|mv| mv != line.moves[0]));
        let better_text = better.map(|line| notation::write(position, line.moves[0], record.style));
        step.play(position);
        opinions.push(judge(position, &lines[ply + 1], ply + 1 == plies));
        let [before, after] = [opinions[ply], opinions[ply + 1]];
        let mark = better.and(Mark::of(&before.for_side(is_first), &after.for_side(is_first)));
        if let (Some(mark), Some(line), Some(text)) = (mark, better, better_text) {
            let [before, after] = [before, after].map(|opinion| Worth::from(opinion.score));
            add_note(
                step,
                mark,
                line,
                &format!("{mark} ({before} to {after}). {text}{NOTE_ENDING}"),
            );
        }
        marks.push(mark);
    }
    marks.resize(plies, None);
    Annotated { record, marks, opinions }
}

/// Whatever the record says already stays, and is not said twice.
fn add_note(step: &mut Step, mark: Mark, line: &Line, note: &str) {
    let marks = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder, Mark::MissedWin];
    let is_noted = |mark: &Mark| {
        step.comment
            .split_once(&format!("{mark} ("))
            .is_some_and(|(_, rest)| rest.contains(NOTE_ENDING))
    };
    if marks.iter().any(is_noted) {
        return;
    }
    if !step.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
        step.glyphs.insert(0, mark.glyph());
    }
    step.comment = format!("{} {note}", step.comment).trim_start().into();
    if step
        .variations
        .iter()
        .all(|variation| variation.first().and_then(|first| first.mv) != Some(line.moves[0]))
    {
        step.variations.push(line.moves.iter().copied().take(LINE_PLIES).map(Step::new).collect());
    }
}
