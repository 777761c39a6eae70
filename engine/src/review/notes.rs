//! A review in words, and as a game record.

use liangyi_core::{Move, Side};
use liangyi_records::{GameRecord, Position, Step, with_game};

use super::{Assessment, Mark, Review};
use crate::words::{Language, Words};
use crate::{Worth, say};

/// How much of the line that punishes a move is told in its comment.
const TOLD_PLIES: usize = 5;
/// `[%eval]` has no way to say that a game is won by the rules, so it is given this many pawns.
const FORFEIT_PAWNS: i32 = 150;

impl Words {
    /// What a review has to say of a move, if anything.
    pub fn note(self, review: &Review, ply: usize) -> Option<String> {
        self.sentences(review, ply).map(|sentences| self.paragraph(&sentences))
    }

    fn sentences(self, review: &Review, ply: usize) -> Option<Vec<String>> {
        let assessment = review.assessment(ply)?;
        if assessment.mark.is_none() {
            return assessment.is_only_move.then(|| vec![say!(self, "review-only-move")]);
        }
        let [before, after] = [ply, ply + 1].map(|ply| review.opinion(ply).map(|it| it.score));
        let [before, after] = [before?, after?].map(|score| self.advantage(score));
        let mark = self.mark(assessment.mark?);
        let mut sentences =
            vec![say!(self, "review-mark", mark = mark, before = before, after = after)];
        sentences.extend(assessment.is_losing.then(|| say!(self, "review-losing")));
        let told = &assessment.punishment[..assessment.punishment.len().min(TOLD_PLIES)];
        if !told.is_empty() {
            sentences.push(say!(self, "review-punishment", line = review.write(ply + 1, told)));
        }
        let better = review.write(ply, &assessment.better[..1]);
        sentences.push(say!(self, "review-better", move = better));
        Some(sentences)
    }

    /// A sentence on each side, and one on the move that lost the game.
    pub fn summary(self, review: &Review) -> Vec<String> {
        let on_side = |side: Side| {
            let summary = review.summary(side);
            let count = |key: &str, count: usize| {
                (count > 0).then(|| say!(self, format!("review-count-{key}"), count = count))
            };
            let mut figures: Vec<String> =
                Mark::ALL.iter().filter_map(|&it| count(it.key(), summary.count(it))).collect();
            figures.extend(figures.is_empty().then(|| say!(self, "review-faultless")));
            figures.extend(count("only-move", summary.only_moves));
            let accuracy = summary.accuracy.map(|percent| percent.round() as u32);
            figures.splice(..0, accuracy.map(|it| say!(self, "review-accuracy", percent = it)));
            say!(self, "review-player", side = self.side(side), figures = self.list(&figures))
        };
        let on_loss = |ply: usize| {
            let record = review.record();
            let mv = review.write(ply, record.moves[ply].mv.as_slice());
            let (side, number) = (review.mover(ply), (record.first_ply() as usize + ply) / 2 + 1);
            say!(self, "review-lost-by", side = self.side(side), move = mv, number = number)
        };
        Side::BOTH.into_iter().map(on_side).chain(review.losing_move().map(on_loss)).collect()
    }
}

impl Review {
    /// The game with the review's signs, comments, scores and lines. Whatever the record says
    /// already stays, and is not said twice.
    pub fn annotated(&self, words: Words) -> GameRecord {
        let mut record = self.record().clone();
        for ply in 0..record.moves.len() {
            let Some(assessment) = self.assessment(ply) else { break };
            if let Some(sentences) = words.sentences(self, ply)
                && !is_noted(&record.moves[ply].comment)
            {
                append(&mut record.moves[ply].comment, " ", &sentences.join("\n"));
                self.add_signs_and_lines(&mut record.moves, ply, &assessment);
            }
            let comment = &mut record.moves[ply].comment;
            if let Some(command) =
                self.eval_command(ply + 1).filter(|_| !comment.contains("[%eval"))
            {
                append(comment, " ", &command);
            }
        }
        let has_summary = any_words(|words| record.comment.contains(&say!(words, "review-title")));
        if self.is_complete() && !record.moves.is_empty() && !has_summary {
            for line in [say!(words, "review-title")].into_iter().chain(words.summary(self)) {
                append(&mut record.comment, "\n", &line);
            }
        }
        record
    }

    fn add_signs_and_lines(&self, steps: &mut [Step], ply: usize, assessment: &Assessment) {
        if !steps[ply].glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
            steps[ply].glyphs.splice(..0, assessment.glyph());
        }
        add_variation(&mut steps[ply], &assessment.better);
        if assessment.punishment.is_empty() {
            return;
        }
        // The punishment branches off where the game leaves it.
        let (followed, rest) = self.best_play(ply + 1);
        let Some(&first) = rest.first().filter(|_| followed < TOLD_PLIES) else { return };
        let (before, after) = steps.split_at_mut(ply + 1 + followed);
        match (before.last_mut(), after.first_mut()) {
            (_, Some(step)) if step.mv != Some(first) => add_variation(step, rest),
            // Past the end of the game, a variation can only begin by repeating the last move.
            (Some(last), None) => add_variation(last, &[last.mv.as_slice(), rest].concat()),
            _ => {}
        }
    }

    /// The first player's score as PGN viewers read it. A game that has ended has none.
    fn eval_command(&self, ply: usize) -> Option<String> {
        let opinion = self.opinion(ply).filter(|_| self.findings[ply].ending.is_none())?;
        Some(match Worth::from(opinion.score) {
            Worth::Cp(centipawns) => format!("[%eval {:.2}]", f64::from(centipawns) / 100.0),
            Worth::Mate(moves) => format!("[%eval #{moves}]"),
            Worth::Forfeit(moves) => format!("[%eval {}.00]", FORFEIT_PAWNS * moves.signum()),
        })
    }

    pub(super) fn position(&self, ply: usize) -> Position {
        let mut position = self.record().start.clone();
        let steps = &self.record().moves[..ply];
        with_game!(&mut position, |game| steps.iter().for_each(|step| step.play(game)));
        position
    }

    /// Moves from a position of the game, in the record's notation.
    fn write(&self, ply: usize, moves: &[Move]) -> String {
        self.position(ply).write_line(moves, self.record().style).join(" ")
    }
}

fn any_words(test: impl Fn(Words) -> bool) -> bool {
    Language::ALL.iter().any(|&language| test(Words::new(language, Default::default())))
}

/// Whether a comment has a review's note, in any language.
fn is_noted(comment: &str) -> bool {
    any_words(|words| {
        let better = say!(words, "review-better", move = "\n");
        let has_mark = Mark::ALL.iter().any(|&mark| comment.contains(&words.mark(mark)));
        (has_mark && better.split('\n').all(|part| comment.contains(part)))
            || comment.contains(&say!(words, "review-only-move"))
    })
}

fn append(comment: &mut String, separator: &str, more: &str) {
    comment.extend([if comment.is_empty() { "" } else { separator }, more]);
}

/// Adds a line, unless one with its first move is there.
fn add_variation(step: &mut Step, line: &[Move]) {
    let mut firsts = step.variations.iter().filter_map(|variation| variation.first()?.mv);
    if line.first().is_some_and(|&first| firsts.all(|other| other != first)) {
        step.variations.push(line.iter().copied().map(Step::new).collect());
    }
}
