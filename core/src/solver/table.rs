//! The solver's transposition table. It starts small, and doubles until it has its full size.

use super::path::{Grounds, Path};
use super::status::{Disproof, EVER, Numbers, Plies, Proof, Status};
use crate::{Game, cpu};

/// The table starts with at least this many buckets, if it may have so many.
const FIRST_LENGTH: usize = 1 << 9;
/// The entries in a bucket.
const SLOTS: usize = 4;
const NO_PROOF: Proof = Proof { plies: EVER, idle_plies: EVER };

/// What has been found out about a position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    key: u64,
    /// The nodes that it has cost; 0 in an empty slot.
    work: u32,
    /// The shortest mate.
    proof: Proof,
    /// No mate, on any path, takes fewer plies than this.
    least_plies: Plies,
    latest: Latest,
}

/// The last result that does not hold for good.
#[derive(Clone, Copy)]
enum Latest {
    Nothing,
    /// `goal` is the length of mate that the root was seeking.
    Open {
        numbers: Numbers,
        goal: Plies,
    },
    /// A [`Disproof`] with grounds, laid flat to fit.
    Escape {
        within: Plies,
        whole_run: bool,
        repeated: u64,
        fingerprint: u32,
    },
}

/// Where the search stands when it asks about a position.
pub(super) struct Context<'a> {
    path: &'a Path,
    goal: Plies,
    plies_left: Plies,
    plies_to_move_limit: i32,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn new(position: &impl Game, path: &'a Path, goal: Plies, plies_left: Plies) -> Self {
        Self { path, goal, plies_left, plies_to_move_limit: position.plies_to_move_limit() }
    }
}

impl Proof {
    #[inline(always)]
    fn fits(self, context: &Context<'_>) -> bool {
        self.plies <= context.plies_left
            && i32::from(self.idle_plies) <= context.plies_to_move_limit
    }
}

impl Entry {
    const EMPTY: Self =
        Self { key: 0, work: 0, proof: NO_PROOF, least_plies: 0, latest: Latest::Nothing };

    /// As much of the entry as applies.
    #[inline(always)]
    pub fn status(&self, context: &Context<'_>) -> Option<Status> {
        let &Context { path, plies_left, .. } = context;
        if self.proof.fits(context) {
            return Some(Status::Mate(self.proof));
        }
        if self.least_plies > plies_left {
            let within = if self.least_plies == EVER { EVER } else { self.least_plies - 1 };
            return Some(Status::safe_for(within));
        }
        match self.latest {
            Latest::Open { numbers, goal } if goal == context.goal => Some(Status::Open(numbers)),
            Latest::Escape { within, whole_run, repeated, fingerprint } if within >= plies_left => {
                let grounds = Grounds { whole_run, repeated };
                let holds = path.fingerprint(grounds) == fingerprint;
                holds.then_some(Status::Escape(Disproof { within, grounds }))
            }
            _ => None,
        }
    }

    fn learn(&mut self, status: Status, context: &Context<'_>) {
        self.latest = Latest::Nothing;
        match status {
            Status::Mate(proof) if proof < self.proof || !self.proof.fits(context) => {
                self.proof = proof
            }
            Status::Mate(_) => {}
            Status::Escape(Disproof { within, grounds: Grounds::NONE }) => {
                let least_plies = if within == EVER { EVER } else { (within + 1).min(EVER - 1) };
                self.least_plies = self.least_plies.max(least_plies);
            }
            Status::Escape(Disproof { within, grounds }) => {
                let (Grounds { whole_run, repeated }, path) = (grounds, context.path);
                let fingerprint = path.fingerprint(grounds);
                self.latest = Latest::Escape { within, whole_run, repeated, fingerprint };
            }
            Status::Open(numbers) => self.latest = Latest::Open { numbers, goal: context.goal },
        }
    }
}

type Bucket = [Entry; SLOTS];

pub(super) struct Table {
    buckets: Vec<Bucket>,
    full_length: usize,
    used_slots: usize,
}

impl Table {
    pub fn new(megabytes: usize) -> Self {
        let full_length = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(1);
        let length = full_length >> (full_length / FIRST_LENGTH).max(1).ilog2();
        Self { buckets: vec![[Entry::EMPTY; _]; length], full_length, used_slots: 0 }
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<&Entry> {
        self.buckets[self.index(key)].iter().find(|entry| entry.key == key)
    }

    /// Adds a result that took `work` nodes. The entry that was cheapest to make gives way.
    pub fn store(&mut self, key: u64, status: Status, work: u64, context: &Context<'_>) {
        // Doubling early loses next to nothing to full buckets.
        if self.used_slots > self.buckets.len() && 2 * self.buckets.len() <= self.full_length {
            self.double();
        }
        let index = self.index(key);
        let slots = self.buckets[index].iter_mut();
        let entry = slots.min_by_key(|entry| (entry.key != key, entry.work)).expect("it has slots");
        self.used_slots += usize::from(entry.work == 0);
        if entry.key != key {
            *entry = Entry { key, ..Entry::EMPTY };
        }
        entry.work = entry.work.saturating_add(work.clamp(1, u32::MAX.into()) as u32);
        entry.learn(status, context);
    }

    /// Splits each bucket into two neighbours, in place.
    #[cold]
    fn double(&mut self) {
        let length = self.buckets.len();
        if self.buckets.try_reserve_exact(length).is_err() {
            self.full_length = length;
            return;
        }
        cpu::prefer_huge_pages(self.buckets.spare_capacity_mut());
        self.buckets.resize(2 * length, [Entry::EMPTY; _]);
        for old in (0..length).rev() {
            let bucket = std::mem::replace(&mut self.buckets[old], [Entry::EMPTY; _]);
            for (slot, entry) in bucket.into_iter().enumerate().filter(|(_, entry)| entry.work > 0)
            {
                let index = self.index(entry.key);
                self.buckets[index][slot] = entry;
            }
        }
    }

    /// How many slots in a thousand of the full table are in use.
    pub fn permille_full(&self) -> u32 {
        (self.used_slots as u64 * 1000 / (self.full_length as u64 * SLOTS as u64)) as u32
    }
}
