//! A table as bytes. `docs/endgames.md` gives the layout.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use thiserror::Error;

use super::codec::{self, ANY, CONTEXTS, EVEN, Shape};
use super::generator::Solution;
use super::indexing::Indexing;
use super::range_coder::Probability;
use super::{Material, Precision, Retrograde, Value, Work};
use crate::Side;

pub const MAGIC: [u8; 4] = *b"LYTB";
const VERSION: u16 = 1;
/// The magic number, the version, the header's length and the file's.
const PREFIX_BYTES: usize = 18;
const CHECKSUM_BYTES: usize = 4;
/// The positions that are unpacked together.
pub(super) const BLOCK: usize = 1 << 14;
/// The probabilities are counted on about this many blocks.
const COUNTED_BLOCKS: usize = 128;

/// Where a table's bytes are kept. This crate does no I/O of its own.
pub trait Storage: Send + Sync {
    /// What to call it in a message.
    fn name(&self) -> String;

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>>;
}

/// A table's storage.
pub type Source = Arc<dyn Storage>;

impl<T: AsRef<[u8]> + Send + Sync> Storage for T {
    fn name(&self) -> String {
        "a table in memory".into()
    }

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let bytes = self.as_ref().get(range.start as usize..range.end as usize);
        bytes.map(Cow::from).ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}

/// Why a table cannot be read or made.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum TableFault {
    #[error(transparent)]
    Io(io::Error),
    #[error("it is not an endgame table of Liangyi's")]
    NotATable,
    #[error("it is of version {0}, which needs a newer Liangyi")]
    Version(u16),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it holds another table, {0}")]
    OtherTable(String),
    #[error("interrupted")]
    Stopped,
    #[error("there is not enough memory")]
    OutOfMemory,
    #[error("a table that it leads to is missing or damaged")]
    SuccessorMissing,
    #[error("it has a mate of over 255 moves, or a position with over 125 moves")]
    TooLong,
}

impl From<io::Error> for TableFault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(error) }
    }
}

/// A table's positions with one side to move. Reflections are counted apart, and en passant not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    pub legal: u64,
    pub wins: u64,
    pub losses: u64,
    /// The plies of the longest win.
    pub longest: u64,
}

impl Counts {
    pub(super) fn add(&mut self, value: Value, times: u64) {
        self.legal += times;
        match value {
            Value::Win(plies) => {
                (self.wins, self.longest) = (self.wins + times, self.longest.max(plies.into()))
            }
            Value::Loss(_) => self.losses += times,
            Value::Draw => {}
        }
    }
}

/// What is known of a table without unpacking any of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Header {
    /// The game and the material, as in `xiangqi-KRvKAABB`.
    pub title: String,
    pub precision: Precision,
    /// By the side to move.
    pub counts: [Counts; 2],
    /// The length of the file.
    pub bytes: u64,
    parts: [Option<Part>; 2],
}

/// The positions with one side to move.
#[derive(Clone, Debug)]
struct Part {
    probabilities: Vec<Probability>,
    /// Where each block starts in the file, and the last one ends.
    offsets: Vec<u64>,
}

fn shape<G: Retrograde>(indexing: &Indexing) -> Shape {
    let row = indexing.row_len();
    Shape { rank: usize::from(G::FILES).min(row - 1).max(2), row }
}

impl Material {
    /// The name of its table's file, without an extension.
    pub fn title<G: Retrograde>(self) -> String {
        format!("{}-{}", G::NAME, self.name::<G>())
    }
}

fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

fn checked(bytes: &[u8]) -> Result<&[u8], TableFault> {
    let sound = bytes
        .split_last_chunk()
        .filter(|&(body, &sum)| crc32fast::hash(body) == u32::from_le_bytes(sum));
    sound.map(|(body, _)| body).ok_or(TableFault::Damaged)
}

/// A solved material's file in pieces, with the positions of these `sides` to move. `None` if it
/// was stopped.
pub(super) fn write<G: Retrograde>(
    material: Material,
    solution: &Solution,
    precision: Precision,
    sides: &[Side],
    work: Work<'_>,
) -> Option<Vec<Vec<u8>>> {
    let (title, mut blocks) = (material.title::<G>(), Vec::<Vec<u8>>::new());
    let mut body = [&[title.len() as u8], title.as_bytes(), &precision.0.to_le_bytes()].concat();
    for side in Side::BOTH {
        let Counts { legal, wins, losses, longest } = solution.counts::<G>(side);
        body.extend([legal, wins, losses, longest].into_iter().flat_map(u64::to_le_bytes));
        let (probabilities, own) = match sides.contains(&side) {
            true => compress(solution, shape::<G>(&solution.indexing), precision, side, work)?,
            false => Default::default(),
        };
        let uneven = (0u16..).zip(probabilities).filter(|entry| entry.1 != EVEN);
        let pairs: Vec<[u16; 2]> = uneven.map(Into::into).collect();
        body.extend(
            [pairs.len(), own.len()].into_iter().flat_map(|count| (count as u32).to_le_bytes()),
        );
        let lengths = own.iter().map(|block| block.len() as u16);
        body.extend(pairs.into_iter().flatten().chain(lengths).flat_map(u16::to_le_bytes));
        blocks.extend(own);
    }
    let header_bytes = PREFIX_BYTES + body.len() + CHECKSUM_BYTES;
    let total = header_bytes + blocks.iter().map(Vec::len).sum::<usize>();
    let lengths =
        [&(header_bytes as u32).to_le_bytes()[..], &(total as u64).to_le_bytes()].concat();
    blocks
        .insert(0, with_checksum(&[&MAGIC[..], &VERSION.to_le_bytes(), &lengths, &body].concat()));
    Some(blocks)
}

fn compress(
    solution: &Solution,
    shape: Shape,
    precision: Precision,
    side: Side,
    work: Work<'_>,
) -> Option<(Vec<Probability>, Vec<Vec<u8>>)> {
    let (len, blocks) = (solution.indexing.len, solution.indexing.len.div_ceil(BLOCK));
    let symbols = |block: usize| -> Vec<u16> {
        let symbol =
            |index: usize| solution.value(side, index).map_or(ANY, |value| precision.symbol(value));
        (block * BLOCK..len.min((block + 1) * BLOCK)).map(symbol).collect()
    };
    let (totals, step) = (Mutex::new(vec![[0; 2]; CONTEXTS]), blocks.div_ceil(COUNTED_BLOCKS) | 1);
    work.share(blocks.div_ceil(step), &|number| {
        let mut counts = vec![[0; 2]; CONTEXTS];
        shape.count(&symbols(number * step), &mut counts);
        let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
        totals
            .as_flattened_mut()
            .iter_mut()
            .zip(counts.as_flattened())
            .for_each(|(total, count)| *total += count);
    })?;
    let probabilities: Vec<Probability> =
        totals.into_inner().ok()?.into_iter().map(codec::probability).collect();
    let packed = vec![OnceLock::new(); blocks];
    work.share(blocks, &|block| {
        _ = packed[block].set(with_checksum(&shape.encode(&symbols(block), &probabilities)))
    })?;
    Some((probabilities, packed.into_iter().filter_map(OnceLock::into_inner).collect()))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// The lengths of the header and of the file.
fn read_prefix(mut prefix: &[u8]) -> Result<(u64, u64), TableFault> {
    let bytes = &mut prefix;
    take(bytes).filter(|magic| *magic == MAGIC).ok_or(TableFault::NotATable)?;
    let lengths = |bytes: &mut &[u8]| {
        Some((u32::from_le_bytes(take(bytes)?).into(), u64::from_le_bytes(take(bytes)?)))
    };
    match take(bytes).map(u16::from_le_bytes) {
        Some(version) if version > VERSION => Err(TableFault::Version(version)),
        _ => lengths(bytes).filter(|(header, total)| header <= total).ok_or(TableFault::Damaged),
    }
}

impl Header {
    /// Reads a table's header, and checks that it has this `title` and is as long as it says.
    pub fn read(storage: &dyn Storage, title: &str) -> Result<Self, TableFault> {
        let (length, total) = read_prefix(&storage.read(0..PREFIX_BYTES as u64)?)?;
        storage.read(total.saturating_sub(1)..total)?;
        let bytes = storage.read(0..length)?;
        let header =
            checked(&bytes)?.get(PREFIX_BYTES..).and_then(|body| Self::parse(body, length));
        let header = header.filter(|header| header.bytes == total).ok_or(TableFault::Damaged)?;
        if header.title == title { Ok(header) } else { Err(TableFault::OtherTable(header.title)) }
    }

    fn parse(mut body: &[u8], first_block: u64) -> Option<Self> {
        let bytes = &mut body;
        let [length] = take(bytes)?;
        let title = str::from_utf8(bytes.split_off(..length.into())?).ok()?.into();
        let precision = Precision(u16::from_le_bytes(take(bytes)?).max(1));
        let mut header = Self {
            title,
            precision,
            counts: Default::default(),
            bytes: first_block,
            parts: [None, None],
        };
        for side in 0..2 {
            let [legal, wins, losses, longest] =
                [(); 4].map(|()| take(bytes).map(u64::from_le_bytes));
            header.counts[side] =
                Counts { legal: legal?, wins: wins?, losses: losses?, longest: longest? };
            let [pairs, blocks] = [(); 2].map(|()| take(bytes).map(u32::from_le_bytes));
            let mut number = || take(bytes).map(u16::from_le_bytes);
            let mut part =
                Part { probabilities: vec![EVEN; CONTEXTS], offsets: vec![header.bytes] };
            for _ in 0..pairs? {
                let (context, probability) = (number()?, number()?);
                *part.probabilities.get_mut(usize::from(context))? = probability;
            }
            for _ in 0..blocks? {
                header.bytes += u64::from(number()?);
                part.offsets.push(header.bytes);
            }
            header.parts[side] = (blocks? > 0).then_some(part);
        }
        Some(header)
    }

    pub(super) fn has_side(&self, side: Side) -> bool {
        self.parts[side.index()].is_some()
    }

    /// Checks every block's checksum, as probes do only for the blocks that they need.
    pub fn verify(&self, storage: &dyn Storage) -> Result<(), TableFault> {
        let mut blocks = self.parts.iter().flatten().flat_map(|part| part.offsets.windows(2));
        blocks.try_for_each(|ends| checked(&storage.read(ends[0]..ends[1])?).map(drop))
    }

    /// The symbols of a block.
    pub(super) fn unpack<G: Retrograde>(
        &self,
        storage: &dyn Storage,
        indexing: &Indexing,
        side: Side,
        block: usize,
    ) -> Result<Vec<u16>, TableFault> {
        let part = self.parts[side.index()]
            .as_ref()
            .filter(|part| part.offsets.len() == indexing.len.div_ceil(BLOCK) + 1);
        let Part { probabilities, offsets } = part.ok_or(TableFault::Damaged)?;
        let bytes = storage.read(offsets[block]..offsets[block + 1])?;
        let length = BLOCK.min(indexing.len - block * BLOCK);
        Ok(shape::<G>(indexing).decode(checked(&bytes)?, length, probabilities))
    }
}

/// The tables of a game in `pack`, which is their files end to end.
pub fn split_pack<G: Retrograde>(mut pack: &'static [u8]) -> Vec<(Material, Source)> {
    let next = || {
        let (_, total) = read_prefix(pack).ok()?;
        let bytes = pack.split_off(..total as usize)?;
        let title = bytes.get(PREFIX_BYTES + 1..)?.get(..bytes[PREFIX_BYTES].into())?;
        let material = Material::parse::<G>(str::from_utf8(title).ok()?.split_once('-')?.1).ok()?;
        Some((material, Arc::new(bytes) as Source))
    };
    std::iter::from_fn(next).collect()
}
