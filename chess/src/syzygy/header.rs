//! How long a table's header says that its file is. The probing crate reads on without looking.

use std::io::{self, Read, Seek, SeekFrom};

const CHECKSUM_BYTES: u64 = 16;
const IS_CONSTANT: u8 = 0x80;
const HAS_MAPS: u8 = 0x02;
const HAS_WIDE_MAPS: u8 = 0x10;

/// One compressed part: a side to move, with the leading pawn on one file.
struct Part {
    flags: u8,
    /// The bytes of its two indexes, and of its blocks.
    sizes: [u64; 2],
}

fn choose(n: u64, k: u64) -> u64 {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

/// How many placements are numbered, for pieces in this order with the leading pawn on `file`.
fn placements(pieces: &[u8], file: Option<u64>) -> u64 {
    let is_pawn = |piece: u8| piece & 7 == 1;
    let unique = pieces
        .iter()
        .filter(|piece| pieces.iter().filter(|other| other == piece).count() == 1)
        .count();
    let (mut placed, mut ways) = match file {
        Some(file) => {
            let leading = pieces.iter().take_while(|&&piece| piece == pieces[0]).count() as u64;
            (leading, (0..6).map(|rank| choose(47 - 12 * file - 2 * rank, leading - 1)).sum())
        }
        None if unique > 2 => (3, 31_332),
        None => (2, 462),
    };
    for like in pieces.get(placed as usize..).unwrap_or_default().chunk_by(u8::eq) {
        ways *= choose(if is_pawn(like[0]) { 48 } else { 64 } - placed, like.len() as u64);
        placed += like.len() as u64;
    }
    ways
}

struct Header<R>(R);

impl<R: Read + Seek> Header<R> {
    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).map(|()| bytes)
    }

    fn skip(&mut self, bytes: u64) -> io::Result<u64> {
        self.0.seek(SeekFrom::Current(bytes as i64))
    }

    fn align(&mut self) -> io::Result<u64> {
        let at = self.skip(0)?;
        self.skip(at % 2)
    }

    fn part(&mut self, placements: u64) -> io::Result<Part> {
        let [flags, block_bits] = self.bytes()?;
        if flags & IS_CONSTANT != 0 {
            return Ok(Part { flags, sizes: [0; 2] });
        }
        let ([index_bits, spare_blocks], blocks) =
            (self.bytes()?, u64::from(u32::from_le_bytes(self.bytes()?)));
        let [longest, shortest] = self.bytes()?;
        if shortest == 0 || longest < shortest || block_bits > 16 || index_bits > 40 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.skip(2 * u64::from(longest - shortest + 1))?;
        let symbols = u64::from(u16::from_le_bytes(self.bytes()?));
        self.skip(3 * symbols + symbols % 2)?;
        let indexes =
            6 * placements.div_ceil(1 << index_bits) + 2 * (blocks + u64::from(spare_blocks));
        Ok(Part { flags, sizes: [indexes, blocks << block_bits] })
    }

    fn skip_maps(&mut self, flags: u8) -> io::Result<()> {
        for _ in (0..4).filter(|_| flags & HAS_MAPS != 0) {
            let length = match flags & HAS_WIDE_MAPS {
                0 => self.bytes::<1>()?[0].into(),
                _ => self
                    .align()
                    .and_then(|_| self.bytes())
                    .map(|count| 2 * u64::from(u16::from_le_bytes(count)))?,
            };
            self.skip(length)?;
        }
        Ok(())
    }
}

/// The length of the table `name`, such as `KQvKR`, whose `file` is read from just after its magic.
pub(super) fn promised_length(file: impl Read + Seek, name: &str, is_dtz: bool) -> io::Result<u64> {
    let mut header = Header(file);
    let sides = 1 + u8::from(header.bytes::<1>()?[0] & 1 != 0 && !is_dtz);
    let sides_with_pawns = name.split('v').filter(|side| side.contains('P')).count() as u64;
    let mut counts = Vec::<u64>::new();
    for file in 0..if sides_with_pawns > 0 { 4 } else { 1 } {
        header.skip(sides_with_pawns.max(1))?;
        let pieces = (1..name.len())
            .map(|_| Ok(header.bytes::<1>()?[0]))
            .collect::<io::Result<Vec<u8>>>()?;
        for side in 0..sides {
            let own: Vec<u8> = pieces.iter().map(|both| both >> (4 * side) & 15).collect();
            counts.push(placements(&own, (sides_with_pawns > 0).then_some(file)));
        }
    }
    header.align()?;
    let parts =
        counts.into_iter().map(|count| header.part(count)).collect::<io::Result<Vec<Part>>>()?;
    parts.iter().filter(|_| is_dtz).try_for_each(|part| header.skip_maps(part.flags))?;
    let indexes_end = header.align()? + parts.iter().map(|part| part.sizes[0]).sum::<u64>();
    let end = parts.iter().fold(indexes_end, |at, part| at.next_multiple_of(64) + part.sizes[1]);
    Ok(end.next_multiple_of(64) + CHECKSUM_BYTES)
}
