//! What a rook or a cannon sees along its rank and its file.
//!
//! A line's occupancy is gathered into a small number, which looks up the answer as a bit for each
//! cell. Those bits are then spread along the line: tables of whole bitboards would miss the cache.

use liangyi_core::bitboard::{Bitboard, slide};
use liangyi_core::{Square, square_table};

use crate::Squares;
use crate::geometry::{self, BANK_FILE, on_both_banks};

/// What is seen from a square.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// The empty squares in each direction, and the first piece: where a rook goes.
    pub near: Squares,
    /// The squares behind that piece, up to the second: where a cannon would hit.
    pub beyond: Squares,
    /// The second piece in each direction: what a cannon hits.
    pub far: Squares,
}

/// The near cells along a line and those beyond, one bit each.
const fn along_line(place: usize, occupied: usize, length: usize) -> [usize; 2] {
    let near = slide(place, occupied, length);
    [near, slide(place, occupied & !near, length) & !near]
}

/// By a slider's file and its rank's occupancy: the near files and those beyond.
static FILES_SEEN: [[[u16; 2]; 512]; 9] = {
    let mut table = [[[0; 2]; 512]; 9];
    let mut entry = 0;
    while entry < 9 * 512 {
        let [near, beyond] = along_line(entry / 512, entry % 512, 9);
        table[entry / 512][entry % 512] = [near as u16, beyond as u16];
        entry += 1;
    }
    table
};

/// The ranks on each bank.
type Ranks = [u8; 2];

/// By a slider's rank and its file's occupancy: the near ranks and those beyond.
#[allow(long_running_const_eval, reason = "the loop ends, after ten thousand entries")]
static RANKS_SEEN: [[[Ranks; 2]; 1024]; 10] = {
    let mut table = [[[[0; 2]; 2]; 1024]; 10];
    let mut entry = 0;
    while entry < 10 * 1024 {
        let [near, beyond] = along_line(entry / 1024, entry % 1024, 10);
        table[entry / 1024][entry % 1024] = [by_bank(near), by_bank(beyond)];
        entry += 1;
    }
    table
};

const fn by_bank(ranks: usize) -> Ranks {
    [(ranks % 32) as u8, (ranks / 32) as u8]
}

/// All that the look-up needs to know of a square, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Viewpoint {
    rank: u128,
    /// The file on one bank.
    file: u64,
    /// Multiplying that file by this gathers it in the top five bits.
    gather: u64,
    /// Multiplying five bits by this puts each on its rank of the file.
    spread: u64,
    rank_shift: u32,
    files_seen: &'static [[u16; 2]; 512],
    ranks_seen: &'static [[Ranks; 2]; 1024],
}

static VIEWPOINTS: [Viewpoint; 256] = square_table!(|square| {
    let (file, rank) = (square.file() % 9, square.rank() % 10);
    Viewpoint {
        rank: geometry::rank(rank).0,
        file: BANK_FILE << file,
        gather: (1 << 59 | 1 << 51 | 1 << 43 | 1 << 35 | 1 << 27) >> file,
        spread: 0x01_0101_0101 << file,
        rank_shift: geometry::rank_start(rank) % 64,
        files_seen: &FILES_SEEN[file as usize],
        ranks_seen: &RANKS_SEEN[rank as usize],
    }
});

#[inline(always)]
pub(crate) fn sight(square: Square, occupied: Squares) -> Sight {
    let view = &VIEWPOINTS[square.index()];
    let on_rank = banks(occupied.0 & view.rank);
    let on_rank = (on_rank[0] | on_rank[1]) >> view.rank_shift;
    let on_file = banks(occupied.0).map(|bank| (bank & view.file).wrapping_mul(view.gather) >> 59);
    let files = &view.files_seen[on_rank as usize % 512];
    let ranks = &view.ranks_seen[(on_file[0] | on_file[1] << 5) as usize];
    let beyond = view.squares(files[1], ranks[1]);
    Sight { near: view.squares(files[0], ranks[0]), beyond, far: beyond & occupied }
}

impl Viewpoint {
    /// The squares of `files` on this rank, and those of `ranks` on this file.
    #[inline(always)]
    fn squares(&self, files: u16, ranks: Ranks) -> Squares {
        let on_file = |bank: usize| u128::from((u64::from(ranks[bank]) * self.spread) & self.file);
        let on_rank = on_both_banks(u64::from(files) << self.rank_shift) & self.rank;
        Bitboard(on_rank | on_file(0) | on_file(1) << 64)
    }
}

#[inline(always)]
fn banks(word: u128) -> [u64; 2] {
    [word as u64, (word >> 64) as u64]
}
