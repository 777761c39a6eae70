//! `genfens`: openings for OpenBench to generate data from.

use std::error::Error;
use std::path::Path;

use fastrand::Rng;
use liangyi_core::search::{Limits, Search};
use liangyi_core::{Game, Notation};
use liangyi_engine::openings::{RANDOM_PLIES, random_opening};
use liangyi_records::read::{Known, Reader};
use liangyi_records::{epd, files};

use super::Controller;
use crate::command::Genfens;
use crate::event::Event;
use crate::{Position, with_game};

/// A book's positions are already varied, so they get fewer random plies.
const PLIES_AFTER_BOOK: usize = 4;
const VETTING_NODES: u64 = 5_000;
const MOST_IMBALANCE: i32 = 300;

impl Controller {
    pub(super) fn genfens(&mut self, Genfens { game, count, seed, book }: Genfens) {
        let (starts, plies) = match book.as_deref().map(read_book) {
            None => (vec![Position::start(game)], RANDOM_PLIES),
            Some(Ok(starts)) => (starts, PLIES_AFTER_BOOK),
            Some(Err(reason)) => return self.complain(reason),
        };
        let warning = starts.iter().find_map(|start| self.options.model_warning(start));
        self.events.extend(warning.map(Event::Message));
        self.memory.clear();
        let options = self.options.clone();
        self.start(None, move |memory, signals, tell| {
            let mut random = Rng::with_seed(seed);
            for _ in (0..count).take_while(|_| !signals.is_stopped()) {
                let fen = with_game!(&starts[random.usize(..starts.len())], |start| {
                    let (evaluator, plies) =
                        (options.usable_evaluation(), plies + random.usize(..2));
                    let judge = |position: &_| {
                        Search::new(position, &evaluator, Limits::nodes(VETTING_NODES))
                            .run_precompiled(memory)
                            .score()
                    };
                    random_opening(start, plies, MOST_IMBALANCE, &mut random, judge).fen()
                });
                tell(Event::Opening(fen));
            }
            None
        });
    }
}

/// The positions of an EPD file, or the last of each game in a file of games.
fn read_book(path: &Path) -> Result<Vec<Position>, Box<dyn Error>> {
    let text = files::read_text(path)?;
    let mut starts: Vec<Position> =
        epd::parse(&text).flatten().map(|record| record.position).collect();
    if starts.is_empty() {
        starts.extend(
            Reader::new(text.as_bytes(), Known::default())?.flatten().map(|game| game.end()),
        );
    }
    starts.retain(|start| with_game!(&*start, |game| game.verdict().is_none()));
    match starts.is_empty() {
        true => Err(format!("{} has no position to play on from", path.display()).into()),
        false => Ok(starts),
    }
}
