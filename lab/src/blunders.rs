//! Having the engine look through a book for blunders.

use liangyi_core::search::{Limits, Memory, Signals};
use liangyi_core::{Move, Score};
use liangyi_records::Position;
use liangyi_records::book::{BookMove, Repertoire};

use crate::analysis::consider;
use crate::{LabError, Setup, parallel};

/// The limit of each search, unless the setup has its own.
const DEFAULT_NODES: u64 = 20_000;

/// Takes out each move that scores more than `margin` hundredths of a pawn below the engine's own
/// choice, and gives their number. `progress` is told of the positions done and of all.
pub fn remove_from(
    book: &mut Repertoire,
    setup: &Setup,
    margin: i32,
    mut progress: impl FnMut(usize, usize),
) -> Result<usize, LabError> {
    let (options, limits) = (setup.options()?, setup.limits_or(Limits::nodes(DEFAULT_NODES)));
    let positions: Vec<(Position, Vec<BookMove>)> = book.positions().collect();
    let blunders_in = |index: usize, memory: &mut Memory| {
        let (position, moves) = &positions[index];
        let best = consider(position, None, limits, &options, memory, &Signals::default())?;
        let mut blunders = Vec::<Move>::new();
        // A move with no weight is there as a warning.
        for entry in
            moves.iter().filter(|entry| entry.is_playable && Some(entry.mv) != best.best_move())
        {
            let own = consider(
                position,
                Some(vec![entry.mv]),
                limits,
                &options,
                memory,
                &Signals::default(),
            )?;
            let loss = best.score().unwrap_or(Score::DRAW) - own.score().unwrap_or(Score::DRAW);
            blunders.extend((loss > margin).then_some(entry.mv));
        }
        Ok(blunders)
    };
    let (mut done, mut removed) = (0, 0);
    parallel::as_finished(
        setup.jobs(options.settings().threads),
        positions.len(),
        blunders_in,
        |index, blunders| {
            blunders.iter().for_each(|&mv| book.remove(&positions[index].0, mv));
            (done, removed) = (done + 1, removed + blunders.len());
            progress(done, positions.len());
            Ok(())
        },
    )?;
    Ok(removed)
}
