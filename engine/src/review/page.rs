//! A review as the pages show it. `lab/src/viewer/review.js` describes the keys.

use liangyi_core::Side;
use serde_json::{Map, Value, json};

use super::{Mark, Review};
use crate::words::Words;

impl Review {
    /// [`to_json`](Self::to_json), with what the sides and the marks are called.
    #[doc(hidden)]
    pub fn to_page_json(&self, words: Words) -> Value {
        let marks = Mark::ALL.iter().map(|&mark| (mark.key().into(), words.mark(mark).into()));
        let mut json = self.to_json(words);
        json["names"] = json!({
            "sides": Side::BOTH.map(|side| words.side(side)),
            "marks": marks.collect::<Map<String, Value>>(),
        });
        json
    }
}
