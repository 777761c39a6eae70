//! CCBridge's library, CBL: a header, an index, and then CBR records in blocks.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufReader, Read};

use super::{Fault, MAX_RECORD_BYTES, cbr};

pub(super) const SIGNATURE: &[u8] = b"CCBridgeLibrary\0";
const HEADER_BYTES: usize = 66_624;
/// Where the header has the number of slots in the index.
const SLOT_COUNT: usize = 60;
const SLOT_BYTES: usize = 276;
const BLOCK_BYTES: u64 = 4096;
/// The flag that a record loses when it is deleted, or saved again in another place.
const IS_LIVE: u32 = 2;

const CUT_SHORT: &str = "the CCBridge library is damaged or cut short";

/// A record's entry in the index.
struct Slot {
    is_live: bool,
    /// Its place among the live records, in the order that the library's owner gave them.
    turn: usize,
    blocks: u64,
    bytes: u64,
}

/// The bytes of each live record, in its turn.
pub(super) struct Records<R> {
    source: BufReader<R>,
    unread: VecDeque<Slot>,
    /// Those that are stored before their turn. Past [`MAX_RECORD_BYTES`] they wait no longer.
    early: BTreeMap<usize, Result<Vec<u8>, Fault>>,
    early_bytes: usize,
    turn: usize,
}

fn number(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index]))
}

fn explained(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::UnexpectedEof { io::Error::other(CUT_SHORT) } else { error }
}

fn read_index(source: &mut impl Read) -> io::Result<Vec<Slot>> {
    let (mut header, mut entry) = (vec![0; HEADER_BYTES], [0; SLOT_BYTES]);
    source.read_exact(&mut header)?;
    let mut slots = Vec::new();
    for _ in 0..number(&header, SLOT_COUNT) {
        source.read_exact(&mut entry)?;
        let [flags, order, blocks, bytes] = [0, 4, 8, 12].map(|at| number(&entry, at));
        let (is_live, blocks, bytes) = (flags & IS_LIVE != 0, blocks.into(), bytes.into());
        let slot = Slot { is_live, turn: order as usize, blocks, bytes };
        slots.extend((is_live || blocks > 0).then_some(slot));
    }
    let mut live: Vec<&mut Slot> = slots.iter_mut().filter(|slot| slot.is_live).collect();
    live.sort_by_key(|slot| slot.turn);
    live.into_iter().enumerate().for_each(|(turn, slot)| slot.turn = turn);
    Ok(slots)
}

impl<R: Read> Records<R> {
    pub fn new(source: R) -> io::Result<Self> {
        let mut source = BufReader::new(source);
        let unread = read_index(&mut source).map_err(explained)?.into();
        Ok(Self { source, unread, early: BTreeMap::new(), early_bytes: 0, turn: 0 })
    }

    /// Of a record that is over the limit, only enough is kept to show that.
    fn read_blocks(&mut self, slot: &Slot) -> io::Result<Vec<u8>> {
        let (mut blocks, mut bytes) = ((&mut self.source).take(slot.blocks * BLOCK_BYTES), vec![]);
        (&mut blocks).take(slot.bytes.min(MAX_RECORD_BYTES as u64 + 1)).read_to_end(&mut bytes)?;
        io::copy(&mut blocks, &mut io::sink())?;
        if blocks.limit() > 0 && (bytes.len() as u64) < slot.bytes {
            return Err(io::Error::other(CUT_SHORT));
        }
        Ok(bytes)
    }

    fn is_followed_by_a_file(&mut self) -> bool {
        let mut start = [0; SIGNATURE.len()];
        self.source.read_exact(&mut start).is_ok()
            && [SIGNATURE, cbr::SIGNATURE].contains(&&start[..])
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Vec<u8>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.early.range(..=self.turn).next().is_none()
            && self.early_bytes <= MAX_RECORD_BYTES
            && let Some(slot) = self.unread.pop_front()
        {
            match self.read_blocks(&slot) {
                Ok(_) if !slot.is_live => {}
                Ok(bytes) => {
                    self.early_bytes += bytes.len();
                    self.early.insert(slot.turn, Ok(bytes));
                }
                Err(error) => {
                    self.unread.clear();
                    self.early.insert(usize::MAX, Err(Fault::Io(error.to_string())));
                }
            }
        }
        let Some((_, record)) = self.early.pop_first() else {
            return self.is_followed_by_a_file().then_some(Err(cbr::JOINED));
        };
        self.early_bytes -= record.as_ref().map_or(0, Vec::len);
        self.turn += 1;
        Some(record)
    }
}
