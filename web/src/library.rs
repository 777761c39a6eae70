//! The games of a file. Only the list is kept: a chosen game is read again, which spares a phone
//! the memory for the rest.

use liangyi_core::Side;
use liangyi_records::read::{Known, Reader};
use liangyi_records::{GameRecord, epd, files};
use serde_json::{Value, json};

use crate::context::Context;
use crate::{Refusal, host};

/// Further faults are only counted.
const MOST_FAULTS: usize = 20;
const GAMES_BETWEEN_NEWS: usize = 500;

type Records<'a> = Box<dyn Iterator<Item = Result<GameRecord, String>> + 'a>;

pub enum Library<'a> {
    Games(&'a [u8]),
    /// The text of an EPD file.
    Positions(String),
}

impl<'a> Library<'a> {
    pub fn new(name: &str, bytes: &'a [u8]) -> Self {
        match files::has_extension(name.as_ref(), &["epd"]) {
            true => Self::Positions(files::decode(bytes).replace("\r\n", "\n").replace('\r', "\n")),
            false => Self::Games(bytes),
        }
    }

    /// A heading for each game, and what was wrong with the file.
    pub fn list(&self, context: &Context) -> Result<Value, Refusal> {
        let (mut games, mut faults, mut fault_count) = (Vec::new(), Vec::new(), 0);
        for record in self.records(context)? {
            match record {
                Ok(record) => games.push(heading(&record)),
                Err(fault) => {
                    faults.extend((fault_count < MOST_FAULTS).then_some(fault));
                    fault_count += 1;
                }
            }
            if (games.len() + fault_count) % GAMES_BETWEEN_NEWS == 0 {
                host::tell(&games.len().into());
            }
        }
        let mut list = json!({ "faults": faults, "faultCount": fault_count });
        list["games"] = games.into();
        Ok(list)
    }

    /// The tree of the game at this place in the list.
    pub fn game(&self, context: &Context, index: usize) -> Result<Value, Refusal> {
        let record =
            self.records(context)?.flatten().nth(index).ok_or("the file has no such game")?;
        Ok(record.to_tree(context.style))
    }

    fn records(&self, context: &Context) -> Result<Records<'_>, Refusal> {
        let words = context.words(context.game);
        Ok(match self {
            Self::Positions(text) => Box::new(
                epd::parse(text)
                    .map(move |line| line.map(problem).map_err(|bad| words.bad_line(&bad))),
            ),
            Self::Games(bytes) => {
                let reader =
                    Reader::new(*bytes, Known::default()).map_err(|error| words.bad_io(&error))?;
                Box::new(reader.map(move |game| game.map_err(|error| words.bad_record(&error))))
            }
        })
    }
}

fn problem(line: epd::Record) -> GameRecord {
    let mut record = GameRecord::new(line.position.clone());
    record.tags.push(("Title".into(), line.name()));
    record
}

fn heading(record: &GameRecord) -> Value {
    let shown = ["Title", "Event", "Date"];
    let tags: Vec<_> = record.tags.iter().filter(|tag| shown.contains(&tag.0.as_str())).collect();
    json!({
        "players": Side::BOTH.map(|side| record.player(side).unwrap_or_default()),
        "tags": tags,
        "result": record.outcome.text(),
    })
}
