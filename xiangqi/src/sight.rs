//! What a rook or a cannon sees along its rank and its file.
//!
//! A line's occupancy is gathered into a small number, which looks up the answer for every line
//! parallel to it at once. A mask then keeps the one line.

use liangyi_core::bitboard::{Bitboard, slide};
use liangyi_core::{Square, square_table};

use crate::Squares;
use crate::geometry::{self, BANK_FILE, on_both_banks};

/// What is seen from a square.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// The empty squares in each direction, and the first piece: where a rook goes.
    pub near: Squares,
    /// The second piece in each direction: what a cannon hits.
    pub far: Squares,
}

/// The near and the far cells along a line, one bit each.
const fn along_line(place: usize, occupied: usize, length: usize) -> [usize; 2] {
    let near = slide(place, occupied, length);
    [near, slide(place, occupied & !near, length) & occupied & !near]
}

/// By a slider's file and its rank's occupancy: the near and the far files, on one bank.
static FILES_SEEN: [[[u64; 2]; 512]; 9] = {
    let mut table = [[[0; 2]; 512]; 9];
    let mut entry = 0;
    while entry < 9 * 512 {
        let [near, far] = along_line(entry / 512, entry % 512, 9);
        table[entry / 512][entry % 512] = [near as u64 * BANK_FILE, far as u64 * BANK_FILE];
        entry += 1;
    }
    table
};

/// By a slider's rank and its file's occupancy: the near and the far ranks.
#[allow(long_running_const_eval, reason = "the loop ends, after ten thousand entries")]
static RANKS_SEEN: [[[u128; 2]; 1024]; 10] = {
    let mut table = [[[0; 2]; 1024]; 10];
    let mut entry = 0;
    while entry < 10 * 1024 {
        let [near, far] = along_line(entry / 1024, entry % 1024, 10);
        table[entry / 1024][entry % 1024] = [whole_ranks(near), whole_ranks(far)];
        entry += 1;
    }
    table
};

const fn whole_ranks(ranks: usize) -> u128 {
    if ranks == 0 {
        0
    } else {
        geometry::rank(ranks.trailing_zeros() as u8).0 | whole_ranks(ranks & (ranks - 1))
    }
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
    rank_shift: u32,
    files_seen: &'static [[u64; 2]; 512],
    ranks_seen: &'static [[u128; 2]; 1024],
}

static VIEWPOINTS: [Viewpoint; 256] = square_table!(|square| {
    let (file, rank) = (square.file() % 9, square.rank() % 10);
    Viewpoint {
        rank: geometry::rank(rank).0,
        file: BANK_FILE << file,
        gather: (1 << 59 | 1 << 51 | 1 << 43 | 1 << 35 | 1 << 27) >> file,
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
    let files = view.files_seen[on_rank as usize % 512];
    let ranks = view.ranks_seen[(on_file[0] | on_file[1] << 5) as usize];
    Sight { near: view.keep(files[0], ranks[0]), far: view.keep(files[1], ranks[1]) }
}

impl Viewpoint {
    /// The squares of `files` on this rank, and those of `ranks` on this file.
    #[inline(always)]
    fn keep(&self, files: u64, ranks: u128) -> Squares {
        Bitboard((on_both_banks(files) & self.rank) | (ranks & on_both_banks(self.file)))
    }
}

#[inline(always)]
fn banks(word: u128) -> [u64; 2] {
    [word as u64, (word >> 64) as u64]
}
