//! Golch's experiment: teaching the linear evaluation a suite's best moves.
//!
//! Where the search prefers a wrong move, the weights are moved so that the end of the best move's
//! line looks better, and the end of the chosen move's line worse.

use liangyi_core::linear::Linear;
use liangyi_core::model::Model;
use liangyi_core::search::{Line, Memory, Search};
use liangyi_core::{Move, Prospect};
use liangyi_engine::Options;
use liangyi_records::epd::Record;
use liangyi_records::{Playable, Position, with_game};
use liangyi_train::linear::{LinearLearner, Sample};

use super::{Findings, Study, measures, rows, trace};
use crate::LabError;
use crate::state::State;

const EPOCHS: usize = 20;
/// What one lesson adds to a weight for each count of its feature, in hundredths of a pawn.
const RATE: f32 = 1.0;

/// Learns from every other position that has a best move, and tests on both halves.
pub(super) fn run(
    study: &Study,
    mut progress: impl FnMut(&str, usize, usize),
) -> Result<Findings, LabError> {
    let usable = || {
        study.positions.iter().filter(|record| {
            !record.best_moves.is_empty() && record.position.game() == study.game()
        })
    };
    let [training, held_out]: [Vec<Record>; 2] =
        [0, 1].map(|first| usable().skip(first).step_by(2).cloned().collect());
    if held_out.is_empty() {
        return Err(LabError::TooFewBestMoves);
    }
    if !study.state.is_empty() {
        return Err(LabError::refused("the perceptron learns in one piece, and keeps no state"));
    }
    let mut rows = rows::of(study)?;
    let options = &mut rows[1].options;
    let learned = with_game!(&Position::start(study.game()), |start| {
        learn(start, study, &training, options, |epoch| progress("learning", epoch, EPOCHS))?
    });
    options.set("evaluation", "network")?;
    options.set_model(learned);

    let mut test = |positions: Vec<Record>| {
        let study = Study { positions, ..study.clone() };
        let traces = trace::all(&study, &rows, &mut State::default(), |done, total| {
            progress("testing", done, total)
        })?;
        if study.setup.signals.is_stopped() {
            return Err(LabError::Interrupted);
        }
        measures::summarise(&study, &rows, &traces, 0)
    };
    let (mut findings, unseen) = (test(training)?, test(held_out)?);
    findings.positions += unseen.positions;
    findings.answers += unseen.answers;
    for mut row in unseen.rows {
        (row.name, row.index) = (format!("held-out-{}", row.name), row.index + rows.len());
        findings.rows.push(row);
    }
    Ok(findings)
}

fn learn<G: Playable>(
    _: &G,
    study: &Study,
    lessons: &[Record],
    options: &Options,
    mut progress: impl FnMut(usize),
) -> Result<Model, LabError> {
    let model = options.model::<G>()?;
    let mut linear: Linear<G> =
        model.linear_part().map_err(LabError::StartingModel)?.unwrap_or_default();
    let learner = LinearLearner::<G>::new(linear.weights(), 1.0);
    let (mut changes, mut memory) = (vec![0.0; 2 * linear.weights().len()], Memory::new(1)?);
    for epoch in 0..EPOCHS {
        progress(epoch);
        for lesson in lessons.iter().take_while(|_| !study.setup.signals.is_stopped()) {
            let position: &G = lesson.position.of().expect("the lessons are of one game");
            let evaluator = linear.clone().into();
            let mut best_line = |moves: &[Move]| {
                memory.clear();
                let search =
                    Search::new(position, &evaluator, study.limits()).settings(options.settings());
                search.among(moves).run_precompiled(&mut memory).lines.into_iter().next()
            };
            let is_wrong = |line: &Line| !lesson.best_moves.contains(&line.moves[0]);
            let Some(chosen) = best_line(&position.legal_moves()).filter(is_wrong) else {
                continue;
            };
            let Some(wanted) = best_line(&lesson.best_moves) else { continue };
            // No weight can change a mate.
            if [&chosen, &wanted]
                .iter()
                .all(|line| matches!(line.score.prospect(), Prospect::Estimate(_)))
            {
                favour(position, &wanted, RATE, &mut changes);
                favour(position, &chosen, -RATE, &mut changes);
                linear = learner.linear(&changes).expect("there is a change for each weight");
            }
        }
    }
    Ok(Model::linear(&linear, model.odds()))
}

fn favour<G: Playable>(root: &G, line: &Line, rate: f32, changes: &mut [f32]) {
    let mut leaf = root.clone();
    for &mv in &line.moves {
        leaf.make(mv);
    }
    let rate = if leaf.side_to_move() == root.side_to_move() { rate } else { -rate };
    Sample::new(&leaf, 0.0).terms().for_each(|(at, factor)| changes[at] += rate * factor);
}
