//! Our own format: positions sorted by their FEN, behind an index. `docs/books.md` gives the layout.

use std::collections::BTreeMap;
use std::fs::File;

use liangyi_core::Notation;

use super::entry::{Entry, moves_of};
use super::sorted::{partition_point, read_at};
use super::{BookFault, BookMove, Results, mirror};
use crate::GameKind;

pub(super) const MAGIC: [u8; 4] = *b"LYBK";
const VERSION: u16 = 1;
const NAME_BYTES: usize = 10;
const HEADER_BYTES: usize = 24;
const OFFSET_BYTES: usize = 8;
const MOVE_BYTES: usize = 5;
const ENTRY_BYTES: usize = MOVE_BYTES + 5 * 4;
/// More than the longest FEN with every move takes.
const MOST_RECORD_BYTES: u64 = 1 << 13;

pub(super) fn encode(game: GameKind, positions: &BTreeMap<String, Vec<Entry>>) -> Vec<u8> {
    let name = format!("{:NAME_BYTES$}", game.name());
    let count = (positions.len() as u64).to_le_bytes();
    let mut head = [&MAGIC[..], &VERSION.to_le_bytes(), name.as_bytes(), &count].concat();
    let (first, mut records) =
        (HEADER_BYTES + OFFSET_BYTES * (positions.len() + 1), Vec::<u8>::new());
    for (key, entries) in positions {
        let start = records.len();
        head.extend(((first + start) as u64).to_le_bytes());
        records.push(key.len() as u8);
        records.extend(key.bytes());
        for &Entry { mv, weight, results } in entries {
            records.extend(mv);
            let counts = [weight, results.games(), results.wins, results.draws, results.losses];
            records.extend(counts.into_iter().flat_map(u32::to_le_bytes));
        }
        records.extend(crc32fast::hash(&records[start..]).to_le_bytes());
    }
    head.extend(((first + records.len()) as u64).to_le_bytes());
    head.append(&mut records);
    head
}

pub(super) struct Table {
    file: File,
    pub game: GameKind,
    pub count: u64,
}

impl Table {
    pub fn open(file: File) -> Result<Self, BookFault> {
        let header = read_at(&file, 0, HEADER_BYTES)?;
        let version = u16::from_le_bytes([header[4], header[5]]);
        if version > VERSION {
            return Err(BookFault::Version(version));
        }
        let game = String::from_utf8_lossy(&header[6..][..NAME_BYTES]).trim_end().parse();
        let (count, length) =
            (header.last_chunk().copied().map_or(0, u64::from_le_bytes), file.metadata()?.len());
        let table = Self { file, game: game.map_err(|_| BookFault::Damaged)?, count };
        let is_whole = count < length && table.offsets::<1>(count)? == [length];
        is_whole.then_some(table).ok_or(BookFault::Damaged)
    }

    fn offsets<const N: usize>(&self, index: u64) -> Result<[u64; N], BookFault> {
        let bytes = read_at(
            &self.file,
            HEADER_BYTES as u64 + OFFSET_BYTES as u64 * index,
            N * OFFSET_BYTES,
        )?;
        Ok(std::array::from_fn(|at| u64::from_le_bytes(bytes.as_chunks().0[at])))
    }

    /// The key and the moves of the position with this index.
    pub fn record(&self, index: u64) -> Result<(String, Vec<Entry>), BookFault> {
        let [start, end] = self.offsets(index)?;
        let length = end
            .checked_sub(start)
            .filter(|&length| length <= MOST_RECORD_BYTES && start <= i64::MAX as u64);
        let bytes = read_at(&self.file, start, length.ok_or(BookFault::Damaged)? as usize)?;
        // No checksum covers the header, so the game that it names may not be that of the keys.
        decode(&bytes)
            .filter(|(key, _)| GameKind::of_fen(key) == Some(self.game))
            .ok_or(BookFault::Damaged)
    }

    pub fn probe<G: Notation>(&self, position: &G) -> Result<Vec<BookMove>, BookFault> {
        let (key, mirror) = mirror::key(position);
        let index = partition_point(self.count, |index| Ok(self.record(index)?.0 < key))?;
        let found = (index < self.count).then(|| self.record(index)).transpose()?;
        let entries = found.filter(|found| found.0 == key).unwrap_or_default().1;
        Ok(moves_of(position, mirror, &entries))
    }
}

fn decode(record: &[u8]) -> Option<(String, Vec<Entry>)> {
    let (body, &checksum) = record.split_last_chunk()?;
    let (&length, rest) =
        body.split_first().filter(|_| crc32fast::hash(body) == u32::from_le_bytes(checksum))?;
    let (key, entries) = rest.split_at_checked(length.into())?;
    let entry = |bytes: &[u8; ENTRY_BYTES]| {
        let (mv, counts) = bytes.split_first_chunk::<MOVE_BYTES>()?;
        let [weight, games, wins, draws, losses]: [u32; 5] =
            std::array::from_fn(|at| u32::from_le_bytes(counts.as_chunks().0[at]));
        let unfinished = [wins, draws, losses].into_iter().fold(games, u32::saturating_sub);
        Some(Entry { mv: *mv, weight, results: Results { wins, draws, losses, unfinished } })
    };
    Some((
        str::from_utf8(key).ok()?.into(),
        entries.as_chunks().0.iter().map(entry).collect::<Option<_>>()?,
    ))
}
