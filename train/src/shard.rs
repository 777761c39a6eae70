//! A shard: an append-only file of self-play games. `docs/training.md` gives the layout.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use liangyi_core::{Move, Notation, Side, Square};
use liangyi_records::GameKind;
use thiserror::Error;

/// What the name of a shard ends in.
pub(super) const EXTENSION: &str = "shard";
/// Stands for every win that the search has proved.
pub(super) const PROVED: i16 = (1 << 14) - 1;

const MAGIC: [u8; 4] = *b"LYSH";
const VERSION: u16 = 1;
const NAME_BYTES: usize = 10;
const HEADER_BYTES: usize = 32;
/// The result, the length of the FEN, and the number of plies.
const PREFIX_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 4;
/// Far more than the longest game of self-play takes.
const MOST_GAME_BYTES: usize = 1 << 13;

/// A shard could not be used.
#[derive(Debug, Error)]
#[error("{}: {fault}", path.display())]
pub struct ShardError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a shard of self-play games")]
    NotAShard,
    #[error("the shard is of version {0}, which this Liangyi cannot read")]
    Version(u16),
    #[error("game {0} is damaged")]
    Damaged(u64),
    #[error(
        "the shard was begun with another evaluation or other limits; give this run a --seed of its own"
    )]
    OtherOrigin,
    #[error("another process is writing this shard; give each a --seed of its own")]
    InUse,
}

impl Fault {
    pub fn at(self, path: &Path) -> ShardError {
        ShardError { path: path.into(), fault: self }
    }
}

/// What decides a shard's games, besides the search itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub game: GameKind,
    pub seed: u64,
    pub nodes: u32,
    /// A checksum of the evaluation and the other limits.
    pub player: u32,
}

impl Origin {
    pub fn file_name(self) -> String {
        format!("{}-nodes{}-seed{}.{EXTENSION}", self.game, self.nodes, self.seed)
    }

    fn encode(self) -> Vec<u8> {
        let name = format!("{:NAME_BYTES$}", self.game.name());
        let (seed, rest) =
            (self.seed.to_le_bytes(), [self.nodes, self.player].map(u32::to_le_bytes));
        [&MAGIC, &VERSION.to_le_bytes()[..], name.as_bytes(), &seed, rest.as_flattened()].concat()
    }

    fn decode(header: &[u8]) -> Option<Result<Self, Fault>> {
        let (&version, rest) = header.strip_prefix(&MAGIC)?.split_first_chunk()?;
        if u16::from_le_bytes(version) != VERSION {
            return Some(Err(Fault::Version(u16::from_le_bytes(version))));
        }
        let (name, rest) = rest.split_at_checked(NAME_BYTES)?;
        let game = str::from_utf8(name).ok()?.trim_end().parse().ok()?;
        let (&seed, rest) = rest.split_first_chunk()?;
        let [nodes, player] = rest.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
        Some(Ok(Self { game, seed: u64::from_le_bytes(seed), nodes, player }))
    }
}

/// A move and the score that the search gave it, for the side that made it. From the top: the score
/// in 15 bits, the move's tag in 3, and its squares in 7 each, counted rank by rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ply(u32);

impl Ply {
    pub fn new<G: Notation>(mv: Move, score: i16) -> Self {
        let squares = (mv.to().place::<G>() << 7 | mv.from().place::<G>()) as u32;
        Self((score as u32) << 17 | u32::from(mv.tag()) << 14 | squares)
    }

    pub fn mv<G: Notation>(self) -> Move {
        let square = |bits: u32| Square::from_place::<G>(bits as u8 & 127);
        Move::tagged(square(self.0), square(self.0 >> 7), (self.0 >> 14) as u8 & 7)
    }

    pub fn score(self) -> i16 {
        (self.0 as i32 >> 17) as i16
    }
}

/// One game of self-play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ShardGame {
    pub fen: String,
    pub plies: Vec<Ply>,
    pub winner: Option<Side>,
}

impl ShardGame {
    fn encode(&self) -> Vec<u8> {
        let result = self.winner.map_or(0, |side| 1 + side.index() as u8);
        let mut bytes = vec![result, self.fen.len() as u8];
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        bytes.extend(self.fen.bytes());
        bytes.extend(self.plies.iter().flat_map(|ply| ply.0.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// A number that depends on this game alone, and is the same in every release.
    pub fn checksum(&self) -> u32 {
        self.encode().last_chunk().copied().map_or(0, u32::from_le_bytes)
    }

    fn length(prefix: [u8; PREFIX_BYTES]) -> usize {
        let plies = usize::from(u16::from_le_bytes([prefix[2], prefix[3]]));
        PREFIX_BYTES + usize::from(prefix[1]) + size_of::<Ply>() * plies + CHECKSUM_BYTES
    }

    /// The record that `bytes` begin with, if it is whole and sound.
    fn decode(bytes: &[u8]) -> Option<Self> {
        let length = Self::length(*bytes.first_chunk()?);
        let whole = bytes.get(..length).filter(|_| length <= MOST_GAME_BYTES)?;
        let (body, &checksum) = whole.split_last_chunk()?;
        if crc32fast::hash(body) != u32::from_le_bytes(checksum) {
            return None;
        }
        let (fen, plies) = body[PREFIX_BYTES..].split_at(body[1].into());
        Some(Self {
            fen: str::from_utf8(fen).ok()?.into(),
            plies: plies.as_chunks().0.iter().map(|&ply| Ply(u32::from_le_bytes(ply))).collect(),
            winner: *[None, Some(Side::First), Some(Side::Second)].get(usize::from(body[0]))?,
        })
    }
}

/// Where a game begins in its shard.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    offset: u64,
    /// Counted from 1.
    number: u64,
}

impl Bookmark {
    pub fn read(self, path: &Path) -> Result<ShardGame, Fault> {
        let (mut file, mut prefix) = (File::open(path)?, [0; PREFIX_BYTES]);
        file.seek(SeekFrom::Start(self.offset))?;
        file.read_exact(&mut prefix)?;
        let mut bytes = prefix.to_vec();
        bytes.resize(ShardGame::length(prefix), 0);
        file.read_exact(&mut bytes[PREFIX_BYTES..])?;
        ShardGame::decode(&bytes).ok_or(self.damaged())
    }

    pub fn damaged(self) -> Fault {
        Fault::Damaged(self.number)
    }
}

/// Reads a shard's games in order.
pub(super) struct Reader<R> {
    source: BufReader<R>,
    pub origin: Origin,
    pub games: u64,
    sound_bytes: u64,
}

impl<R: Read> Reader<R> {
    /// `None` if the shard ends within its header, as one does that was killed at birth.
    pub fn new(source: R) -> Result<Option<Self>, Fault> {
        let (mut source, mut header) = (BufReader::new(source), Vec::new());
        source.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        if header.len() < HEADER_BYTES && header.iter().zip(MAGIC).all(|(&a, b)| a == b) {
            return Ok(None);
        }
        let origin = Origin::decode(&header).ok_or(Fault::NotAShard)??;
        Ok(Some(Self { source, origin, games: 0, sound_bytes: HEADER_BYTES as u64 }))
    }

    /// Where the next game begins.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { offset: self.sound_bytes, number: self.games + 1 }
    }

    /// The next game. One that a kill has cut short, or a power cut has left as zeros, is the end.
    pub fn next(&mut self) -> Result<Option<ShardGame>, Fault> {
        let mut bytes = Vec::new();
        self.source.by_ref().take(PREFIX_BYTES as u64).read_to_end(&mut bytes)?;
        let Some(length) = bytes.first_chunk().copied().map(ShardGame::length) else {
            return Ok(None);
        };
        self.source.by_ref().take((length - PREFIX_BYTES) as u64).read_to_end(&mut bytes)?;
        if let Some(record) = ShardGame::decode(&bytes) {
            self.games += 1;
            self.sound_bytes += length as u64;
            return Ok(Some(record));
        }
        let is_cut = bytes.len() < length;
        let is_blank = bytes.ends_with(&[0; CHECKSUM_BYTES]) && self.has_only_zeros_left()?;
        // A damaged length can also run past the end, but then there are games behind it.
        let hides_games = || (1..bytes.len()).any(|at| ShardGame::decode(&bytes[at..]).is_some());
        if (is_cut || is_blank) && !hides_games() {
            return Ok(None);
        }
        Err(self.bookmark().damaged())
    }

    fn has_only_zeros_left(&mut self) -> io::Result<bool> {
        let other = self.source.by_ref().bytes().find(|byte| !matches!(byte, Ok(0)));
        Ok(other.transpose()?.is_none())
    }
}

/// Adds games to a shard, which no other process can do meanwhile.
pub(super) struct Writer {
    file: File,
    pub games: u64,
    pub positions: u64,
}

impl Writer {
    /// Opens the shard to go on after its last whole game, or begins it.
    pub fn resume(path: &Path, origin: Origin) -> Result<Self, Fault> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut options = OpenOptions::new();
        let mut file = options.create(true).truncate(false).read(true).write(true).open(path)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Fault::InUse);
        }
        let (mut games, mut positions, mut sound_bytes) = (0, 0, 0);
        if let Some(mut reader) = Reader::new(&file)? {
            if reader.origin != origin {
                return Err(Fault::OtherOrigin);
            }
            while let Some(record) = reader.next()? {
                positions += record.plies.len() as u64;
            }
            (games, sound_bytes) = (reader.games, reader.sound_bytes);
        }
        file.set_len(sound_bytes)?;
        file.seek(SeekFrom::End(0))?;
        if sound_bytes == 0 {
            file.write_all(&origin.encode())?;
        }
        Ok(Self { file, games, positions })
    }

    pub fn add(&mut self, record: &ShardGame) -> Result<(), Fault> {
        self.file.write_all(&record.encode())?;
        self.games += 1;
        self.positions += record.plies.len() as u64;
        Ok(())
    }

    pub fn finish(self) -> Result<(), Fault> {
        Ok(self.file.sync_all()?)
    }
}
