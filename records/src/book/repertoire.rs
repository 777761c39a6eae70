//! A book in memory.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::Path;
use std::str::FromStr;

use liangyi_core::{Game, Move, Notation, Side};

use super::entry::{Entry, locate, moves_of};
use super::mirror::{self, Mirror};
use super::{Book, BookError, BookFault, BookMove, Results, Source, own, polyglot, text};
use crate::{GameKind, GameRecord, ParseError, Position, files, with_game};

/// What a game adds to a move's weight: this for a draw or no result, one more for a win, and one
/// less for a loss.
const DRAW_WORTH: u32 = 2;

/// A format that books are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookFormat {
    /// Our own.
    Liangyi,
    /// The text form, with weights alone.
    Text,
    /// The text form, with wins, draws and losses too.
    FullText,
    /// Polyglot's, for chess.
    Polyglot,
}

impl BookFormat {
    /// The format that the name of a file asks for, if it asks for one.
    pub fn by_name(path: &Path, game: GameKind) -> Option<Self> {
        let is_polyglot = game == GameKind::Chess && files::has_extension(path, &["bin"]);
        files::has_extension(path, &["txt"])
            .then_some(Self::Text)
            .or(is_polyglot.then_some(Self::Polyglot))
    }

    /// Fails if the format cannot hold a book of the game.
    pub fn check(self, game: GameKind) -> Result<(), BookError> {
        let suits = self != Self::Polyglot || game == GameKind::Chess;
        suits.then_some(()).ok_or(BookError::PolyglotIsChess)
    }
}

impl FromStr for BookFormat {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        match name.to_ascii_lowercase().as_str() {
            "liangyi" => Ok(Self::Liangyi),
            "text" => Ok(Self::Text),
            "full-text" => Ok(Self::FullText),
            "polyglot" => Ok(Self::Polyglot),
            _ => Err(ParseError::unknown(
                name,
                "a book format",
                "liangyi, text, full-text or polyglot",
            )),
        }
    }
}

/// A book that can be added to and saved. In Xiangqi, mirror positions are one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repertoire {
    game: GameKind,
    positions: BTreeMap<String, Vec<Entry>>,
}

impl Repertoire {
    /// An empty book.
    pub fn new(game: GameKind) -> Self {
        Self { game, positions: BTreeMap::new() }
    }

    /// All of a book. One that keeps only keys gives what can be reached from the opening position.
    pub fn of(mut book: Book) -> Result<Self, BookError> {
        let game = book.game();
        if let Source::Polyglot(records) | Source::ElephantEye(records) = &mut book.source {
            records.load().map_err(|fault| fault.at(&book.path))?;
        }
        match book.source {
            Source::Text(repertoire) => Ok(repertoire),
            Source::Own(table) => {
                let positions =
                    (0..table.count)
                        .map(|index| table.record(index))
                        .collect::<Result<_, BookFault>>();
                Ok(Self { game, positions: positions.map_err(|fault| fault.at(&book.path))? })
            }
            _ => Self::reachable_in(&book),
        }
    }

    /// A book for one side has no moves for the other, so every answer to a book move is tried.
    fn reachable_in(book: &Book) -> Result<Self, BookError> {
        let (mut repertoire, mut seen) = (Self::new(book.game()), HashSet::<String>::new());
        let mut due = VecDeque::from([Position::start(book.game())]);
        while let Some(position) = due.pop_front() {
            let moves = book.probe(&position)?;
            with_game!(&position, |game| {
                for &entry in &moves {
                    repertoire.add_move(
                        game,
                        BookMove { weight: entry.weight.max(entry.is_playable.into()), ..entry },
                    );
                }
                for mv in game.legal_moves() {
                    let mut next = position.clone();
                    with_game!(&mut next, |next| next.make(mv));
                    let is_wanted =
                        moves.iter().any(|entry| entry.mv == mv) || !book.probe(&next)?.is_empty();
                    if is_wanted && seen.insert(with_game!(&next, |next| mirror::key(next).0)) {
                        due.push_back(next);
                    }
                }
                seen.insert(mirror::key(game).0);
            });
        }
        Ok(repertoire)
    }

    /// The game that it is for.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// How many positions it has.
    pub fn position_count(&self) -> usize {
        self.positions.len()
    }

    /// How many moves it has.
    pub fn move_count(&self) -> usize {
        self.positions.values().map(Vec::len).sum()
    }

    /// Each position with its moves, the most played first.
    pub fn positions(&self) -> impl Iterator<Item = (Position, Vec<BookMove>)> {
        let mut positions: Vec<(&String, &Vec<Entry>)> = self.positions.iter().collect();
        let weight =
            |entries: &[Entry]| entries.iter().map(|entry| u64::from(entry.weight)).sum::<u64>();
        positions.sort_by_cached_key(|(_, entries)| std::cmp::Reverse(weight(entries)));
        positions.into_iter().filter_map(|(key, entries)| {
            let position = Position::from_fen(key, self.game).ok()?;
            let moves = with_game!(&position, |game| moves_of(game, Mirror(false), entries));
            Some((position, moves))
        })
    }

    pub(super) fn probe<G: Notation>(&self, position: &G) -> Vec<BookMove> {
        let (key, mirror) = mirror::key(position);
        moves_of(position, mirror, self.positions.get(&key).map_or(&[], Vec::as_slice))
    }

    /// Adds to what is known of a move, and gives whether it is new. Weight 0 stays 0.
    fn add(&mut self, key: String, more: Entry) -> bool {
        let entries = self.positions.entry(key).or_insert_with(|| Vec::with_capacity(1));
        let Some(entry) = entries.iter_mut().find(|entry| entry.mv == more.mv) else {
            entries.push(more);
            return true;
        };
        entry.weight = if entry.weight.min(more.weight) == 0 {
            0
        } else {
            entry.weight.saturating_add(more.weight)
        };
        entry.results = entry.results.plus(more.results);
        false
    }

    pub(super) fn add_move<G: Notation>(&mut self, position: &G, entry: BookMove) -> bool {
        let ((key, mv), results) = (locate(position, entry.mv), entry.results.unwrap_or_default());
        self.add(key, Entry { mv, weight: entry.weight, results })
    }

    /// Adds to the results of a move if the book has it, and gives whether it has.
    pub(super) fn count<G: Notation>(&mut self, position: &G, mv: Move, results: Results) -> bool {
        let (key, spelled) = locate(position, mv);
        let mut entries = self.positions.get_mut(&key).into_iter().flatten();
        let Some(entry) = entries.find(|entry| entry.mv == spelled) else { return false };
        entry.results = entry.results.plus(results);
        true
    }

    pub(super) fn check_game(&self, given: GameKind) -> Result<(), BookError> {
        if given == self.game {
            Ok(())
        } else {
            Err(BookError::OtherGame { book: self.game, given })
        }
    }

    /// Adds a game's main line, up to so many plies or a null move. A repeated move counts once.
    pub fn add_game(&mut self, record: &GameRecord, plies: usize) -> Result<(), BookError> {
        self.add_moves_of(&Side::BOTH, record, plies)
    }

    /// Like [`add_game`](Self::add_game), but adds only the moves of these sides.
    pub fn add_moves_of(
        &mut self,
        sides: &[Side],
        record: &GameRecord,
        plies: usize,
    ) -> Result<(), BookError> {
        self.check_game(record.start.game())?;
        let mut seen = HashSet::<(String, [u8; 5])>::new();
        with_game!(&mut record.start.clone(), |position| {
            for mv in record.moves.iter().take(plies).map_while(|step| step.mv) {
                let (key, spelled) = locate(position, mv);
                let results = Results::of(record.outcome, position.side_to_move());
                let weight = DRAW_WORTH + results.wins - results.losses;
                if sides.contains(&position.side_to_move()) && seen.insert((key.clone(), spelled)) {
                    self.add(key, Entry { mv: spelled, weight, results });
                }
                position.make(mv);
            }
        });
        Ok(())
    }

    /// Adds all of another book. A move that has weight 0 in either keeps it.
    pub fn add_book(&mut self, other: Self) -> Result<(), BookError> {
        self.check_game(other.game)?;
        for (key, entries) in other.positions {
            for entry in entries {
                self.add(key.clone(), entry);
            }
        }
        Ok(())
    }

    /// Drops the moves that were played in fewer than so many games. One that comes from no game stays.
    pub fn keep_common(&mut self, least_games: u32) {
        self.positions.retain(|_, entries| {
            entries.retain(|entry| !(1..least_games).contains(&entry.results.games()));
            !entries.is_empty()
        });
    }

    /// Drops a move.
    pub fn remove(&mut self, position: &Position, mv: Move) {
        let (key, spelled) = with_game!(&*position, |game| locate(game, mv));
        if let Some(entries) = self.positions.get_mut(&key) {
            entries.retain(|entry| entry.mv != spelled);
            if entries.is_empty() {
                self.positions.remove(&key);
            }
        }
    }

    /// The contents of its file.
    pub fn to_bytes(&self, format: BookFormat) -> Result<Vec<u8>, BookError> {
        format.check(self.game)?;
        Ok(match format {
            BookFormat::Liangyi => own::encode(self.game, &self.positions),
            BookFormat::Text | BookFormat::FullText => {
                text::write(self, format == BookFormat::FullText).into()
            }
            BookFormat::Polyglot => {
                let records = |(position, moves): (Position, Vec<BookMove>)| {
                    with_game!(&position, |game| polyglot::records(game, &moves))
                };
                polyglot::join(self.positions().flat_map(records).collect())
            }
        })
    }
}
