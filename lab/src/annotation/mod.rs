//! Reviewing a game, with its positions spread over the cores.

mod page;

use std::time::Duration;

use liangyi_core::search::{Limits, Memory};
pub use liangyi_engine::review::Mark;
use liangyi_engine::review::Review;
use liangyi_engine::words::{Language, Words};
use liangyi_records::GameRecord;

pub use self::page::page;
use crate::{LabError, Setup, parallel};

const DEFAULT_TIME: Duration = Duration::from_millis(200);

/// A game that has been gone through.
#[derive(Clone, Debug)]
pub struct Annotated {
    record: GameRecord,
    review: Review,
    words: Words,
    marks: Vec<Option<Mark>>,
}

impl Annotated {
    /// The game, with the review's notes and lines added to what it had.
    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    /// The mark of each move of the main line.
    pub fn marks(&self) -> &[Option<Mark>] {
        &self.marks
    }

    /// All that was found out.
    pub fn review(&self) -> &Review {
        &self.review
    }

    /// The words that the notes are in.
    pub fn words(&self) -> Words {
        self.words
    }

    /// The record's line of JSON, with one more key: `review`.
    pub fn to_json(&self) -> String {
        let record = self.record.to_json(Some(self.record.style));
        let keys = record.strip_suffix('}').expect("a record is an object");
        format!(r#"{keys},"review":{}}}"#, self.review.to_json(self.words))
    }
}

/// Searches each position of the main line. `progress` is told of the positions done and of all.
pub fn annotate(
    record: GameRecord,
    setup: &Setup,
    progress: impl FnMut(usize, usize),
) -> Result<Annotated, LabError> {
    annotate_in(record, Language::English, setup, progress)
}

/// [`annotate`], with the notes in a language.
pub fn annotate_in(
    record: GameRecord,
    language: Language,
    setup: &Setup,
    mut progress: impl FnMut(usize, usize),
) -> Result<Annotated, LabError> {
    let options = setup.options()?;
    options.check_model(&record.start)?;
    let mut review =
        Review::new(&record, &options, setup.limits_or(Limits::move_time(DEFAULT_TIME)));
    let (examiner, (_, count)) = (review.examiner(), review.progress());
    let examine = |ply: usize, memory: &mut Memory| {
        memory.resize(options.hash_megabytes())?;
        Ok((ply, examiner.examine(ply, memory, &setup.signals)))
    };
    let is_wanted = |ply: usize| ply < count && !setup.signals.is_stopped();
    let jobs = setup.jobs(options.settings().threads).min(count);
    parallel::in_order_while(jobs, is_wanted, examine, |(ply, finding)| {
        // What was finished after a search that was broken off is of no use.
        if let Some(finding) = finding.filter(|_| ply == review.progress().0) {
            review.add(finding);
        }
        progress(review.progress().0, count);
        Ok(())
    })?;
    let words = Words::new(language, record.start.game());
    Ok(Annotated {
        record: review.annotated(words),
        marks: (0..record.moves.len()).map(|ply| review.assessment(ply)?.mark).collect(),
        review,
        words,
    })
}
