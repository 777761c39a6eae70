//! Retrograde analysis: from the mates backwards, a ply at a time.
//!
//! Every position first counts its moves, and looks up those that leave the table. Then each
//! position that is lost in n plies makes its predecessors won in n + 1, and each that is won takes
//! a move off its predecessors' counts. One whose count runs out is lost. What is left is drawn.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64, AtomicUsize};
use std::thread;

use super::indexing::{self, Cursor, Indexing};
use super::{Counts, Material, Retrograde, TableFault, Value};
use crate::search::Signals;
use crate::{Board, MoveClass, MoveList, Side, cpu, game};

/// A pass skips so many positions at once if none of them is due.
const CHUNK: usize = 64;
/// Threads take about this many indices at a time.
const TASK: usize = 1 << 15;

/// A position's state in 16 bits, ordered so that a quicker win is always the smaller number.
mod entry {
    pub const ILLEGAL: u16 = 0;
    /// Below this, an entry is the plies to mate plus 1. From it up, the high byte counts the halves
    /// of moves that are not yet known to lose, and the low byte is the length in moves of the
    /// longest loss among the moves that leave the table.
    pub const OPEN: u16 = 1 << 9;
    pub const HALF_MOVE: u16 = 1 << 8;
    pub const MOST_MOVES: u16 = (u16::MAX - OPEN) / HALF_MOVE / 2;
    pub const MOST_PLIES: u16 = OPEN - 2;
}

/// How a table is to be worked on.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub threads: usize,
    /// Stopping these abandons the table.
    pub signals: &'a Signals,
}

impl Work<'_> {
    /// Does the numbered tasks on all threads. `None` if it was stopped.
    pub(super) fn share(self, tasks: usize, task: &(dyn Fn(usize) + Sync)) -> Option<()> {
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            numbers
                .take_while(|&number| number < tasks && !self.signals.is_stopped())
                .for_each(task);
        };
        thread::scope(|scope| {
            // A thread that cannot be started leaves more for the others.
            (1..self.threads.min(tasks))
                .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        (!self.signals.is_stopped()).then_some(())
    }
}

/// The bytes that solving a material takes, besides the cache of the tables that it leads to.
pub fn memory_needed<G: Retrograde>(material: Material) -> f64 {
    /// Two entries, their share of the chunks, and the compressed table.
    const BYTES_PER_INDEX: f64 = 4.75;
    BYTES_PER_INDEX * indexing::index_count::<G>(material)
        + 5.0 * indexing::key_count::<G>(material)
}

/// A material's positions, solved. Arrays are by the side to move.
pub(super) struct Solution {
    pub indexing: Indexing,
    entries: [Vec<AtomicU16>; 2],
    /// For each chunk, a bit for each distance in it, modulo 64.
    distances: [Vec<AtomicU64>; 2],
    /// The greatest distance so far.
    longest: AtomicU16,
    overflows: AtomicBool,
}

fn zeros<T: Default>(length: usize) -> Result<Vec<T>, TableFault> {
    let mut entries = Vec::new();
    entries.try_reserve_exact(length).map_err(|_| TableFault::OutOfMemory)?;
    cpu::prefer_huge_pages(entries.spare_capacity_mut());
    entries.resize_with(length, T::default);
    Ok(entries)
}

impl Solution {
    /// `look_up` gives the exact value of a position of another material.
    pub fn new<G: Retrograde>(
        material: Material,
        look_up: &(impl Fn(&mut G) -> Option<Value> + Sync),
        work: Work<'_>,
    ) -> Result<Self, TableFault> {
        let indexing = Indexing::new::<G>(material);
        let (len, row_len) = (indexing.len, indexing.row_len());
        let solution = Self {
            indexing,
            entries: [zeros(len)?, zeros(len)?],
            distances: [zeros(len.div_ceil(CHUNK))?, zeros(len.div_ceil(CHUNK))?],
            longest: AtomicU16::new(0),
            overflows: AtomicBool::new(false),
        };

        let (rows, task_rows, is_incomplete) =
            (len / row_len, TASK.div_ceil(row_len), AtomicBool::new(false));
        let count_moves = |task: usize| {
            let mut position = G::start();
            *position.board_mut() = Board::new([]);
            for row in task * task_rows..rows.min((task + 1) * task_rows) {
                let counted = cpu::tuned(
                    #[inline(always)]
                    || solution.count_row(&mut position, row * row_len, look_up),
                );
                if counted.is_none() {
                    return is_incomplete.store(true, Relaxed);
                }
            }
        };
        work.share(rows.div_ceil(task_rows), &count_moves).ok_or(TableFault::Stopped)?;
        if is_incomplete.into_inner() {
            return Err(TableFault::SuccessorMissing);
        }

        for plies in (0..).take_while(|&plies| plies <= solution.longest.load(Relaxed)) {
            let pass = |task: usize| {
                cpu::tuned(
                    #[inline(always)]
                    || solution.pass::<G>(task, plies),
                )
            };
            work.share(len.div_ceil(TASK), &pass).ok_or(TableFault::Stopped)?;
        }
        if solution.overflows.load(Relaxed) { Err(TableFault::TooLong) } else { Ok(solution) }
    }

    /// Gives the positions of the row at `start` their first entries. The board is empty before and after.
    #[inline(always)]
    fn count_row<G: Retrograde>(
        &self,
        position: &mut G,
        start: usize,
        look_up: &impl Fn(&mut G) -> Option<Value>,
    ) -> Option<()> {
        let placement = self.indexing.placement(start);
        let (fixed, moving) = placement.split_at(placement.len() - self.indexing.row_pieces());
        if (1..fixed.len()).any(|slot| fixed[..slot].iter().any(|other| other.1 == fixed[slot].1)) {
            return Some(());
        }
        fixed.iter().for_each(|&(piece, square)| position.board_mut().put(piece, square));
        for place in 0..self.indexing.row_len() {
            let squares = self.indexing.row_squares(place);
            if squares.iter().any(|&square| position.mailbox()[square].is_some()) {
                continue;
            }
            for (&(piece, _), &square) in moving.iter().zip(squares) {
                position.board_mut().put(piece, square);
            }
            for side in Side::BOTH {
                if position.begin(side, start >= self.indexing.placements) {
                    self.count_moves(position, start + place, look_up)?;
                }
            }
            for (&(piece, _), &square) in moving.iter().zip(squares) {
                position.board_mut().remove(piece, square);
            }
        }
        fixed.iter().for_each(|&(piece, square)| position.board_mut().remove(piece, square));
        Some(())
    }

    #[inline(always)]
    fn count_moves<G: Retrograde>(
        &self,
        position: &mut G,
        index: usize,
        look_up: &impl Fn(&mut G) -> Option<Value>,
    ) -> Option<()> {
        let (mut staying, mut leaving) = (0, MoveList::new());
        position.generate(
            MoveClass::All,
            #[inline(always)]
            |mv| {
                if position.changes_material(mv) { leaving.push(mv) } else { staying += 1 }
            },
        );
        let mut best = None::<Value>;
        for &mv in &leaving {
            position.make(mv);
            let value = look_up(position)?.before_move();
            position.unmake();
            best = Some(best.filter(|best| best.merit() > value.merit()).unwrap_or(value));
        }
        let best = best.unwrap_or_else(|| {
            match staying == 0 && game::without_moves(position).winner.is_none() {
                true => Value::Draw,
                false => Value::Loss(0),
            }
        });
        let side = position.side_to_move();
        match best {
            Value::Win(plies) => self.decide(side, index, plies),
            Value::Loss(plies) if staying == 0 => self.decide(side, index, plies),
            _ if staying >= entry::MOST_MOVES || best.plies() > Some(entry::MOST_PLIES) => {
                self.overflows.store(true, Relaxed)
            }
            // A draw outside the table is a move that never turns out to lose.
            _ => {
                let moves = staying + u16::from(best == Value::Draw);
                let open =
                    entry::OPEN + 2 * moves * entry::HALF_MOVE + best.plies().unwrap_or(0) / 2;
                self.entries[side.index()][index].store(open, Relaxed);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn decide(&self, side: Side, index: usize, plies: u16) {
        if plies > entry::MOST_PLIES {
            return self.overflows.store(true, Relaxed);
        }
        self.entries[side.index()][index].store(plies + 1, Relaxed);
        let (distances, bit) = (&self.distances[side.index()][index / CHUNK], 1 << (plies % 64));
        if distances.load(Relaxed) & bit == 0 {
            distances.fetch_or(bit, Relaxed);
        }
        if self.longest.load(Relaxed) < plies {
            self.longest.fetch_max(plies, Relaxed);
        }
    }

    /// Goes back a move from each of a task's positions that is mate in so many `plies`.
    #[inline(always)]
    fn pass<G: Retrograde>(&self, task: usize, plies: u16) {
        let cursor = &mut self.indexing.cursor::<G>(0);
        for side in Side::BOTH {
            let (entries, distances) = (&self.entries[side.index()], &self.distances[side.index()]);
            for (chunk, distances) in
                distances.iter().enumerate().skip(task * TASK / CHUNK).take(TASK / CHUNK)
            {
                if distances.load(Relaxed) >> (plies % 64) & 1 == 0 {
                    continue;
                }
                let (start, mut due) = (chunk * CHUNK, 0u64);
                for entry in entries[start..entries.len().min(start + CHUNK)].iter().rev() {
                    due = 2 * due + u64::from(entry.load(Relaxed) == plies + 1);
                }
                while due != 0 {
                    self.go_back::<G>(cursor, side, start + due.trailing_zeros() as usize, plies);
                    due &= due - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn go_back<G: Retrograde>(&self, cursor: &mut Cursor, side: Side, index: usize, plies: u16) {
        let Indexing { placements, len, .. } = self.indexing;
        let (mover, has_right) = (!side, index >= placements);
        let entries = &self.entries[mover.index()][..];
        let twin = self.entries[side.index()].get(index + placements);
        let could_have_right =
            has_right || twin.is_some_and(|twin| twin.load(Relaxed) != entry::ILLEGAL);
        self.indexing.seek::<G>(cursor, if has_right { index - placements } else { index });
        self.indexing.predecessors::<G>(
            cursor,
            mover,
            #[inline(always)]
            |earlier, halves, gives_right| {
                if (gives_right && could_have_right) == has_right {
                    self.tell(entries, mover, earlier, halves, plies);
                    if len > placements {
                        self.tell(entries, mover, earlier + placements, halves, plies);
                    }
                }
            },
        );
    }

    /// Tells a position that one of its moves leads to a mate in so many `plies`. A pass has only
    /// wins or only losses, so its threads never race to do both to one entry.
    #[inline(always)]
    fn tell(&self, entries: &[AtomicU16], side: Side, index: usize, halves: u16, plies: u16) {
        let slot = &entries[index];
        let known = slot.load(Relaxed);
        if plies.is_multiple_of(2) {
            if known > plies + 2 {
                self.decide(side, index, plies + 1);
            }
        } else if known >= entry::OPEN {
            let left = slot.fetch_sub(halves * entry::HALF_MOVE, Relaxed)
                - halves * entry::HALF_MOVE
                - entry::OPEN;
            if left < entry::HALF_MOVE {
                self.decide(side, index, (plies + 1).max(2 * left));
            }
        }
    }

    /// `None` for an illegal position.
    #[inline(always)]
    pub fn value(&self, side: Side, index: usize) -> Option<Value> {
        match self.entries[side.index()][index].load(Relaxed) {
            entry::ILLEGAL => None,
            entry::OPEN.. => Some(Value::Draw),
            decided => Some(Value::mate_in(decided - 1)),
        }
    }

    pub fn counts<G: Retrograde>(&self, side: Side) -> Counts {
        let (mut counts, row_len) = (Counts::default(), self.indexing.row_len());
        for start in (0..self.indexing.placements).step_by(row_len) {
            let times = self.indexing.multiplicity::<G>(&self.indexing.placement(start));
            for value in (start..start + row_len).filter_map(|index| self.value(side, index)) {
                counts.add(value, times);
            }
        }
        counts
    }
}
