//! The line being searched, and what a disproof owes to it.
//!
//! A defender may escape only because the line has been somewhere before, or has used up the move
//! limit. On another path to the same position that escape is not there: the graph history
//! interaction (GHI) problem. So each disproof carries its [`Grounds`], and is used again only
//! where they hold.

/// The part of the path that a disproof depends on. The less it is, the lower it sorts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grounds {
    /// Every move since the last progress matters.
    pub whole_run: bool,
    /// The positions that the attacker may not come back to: a bit for each ply since the last progress.
    pub repeated: u64,
}

impl Grounds {
    pub const NONE: Self = Self { whole_run: false, repeated: 0 };
    pub const WHOLE_RUN: Self = Self { whole_run: true, repeated: 0 };

    pub fn and(self, other: Self) -> Self {
        Self {
            whole_run: self.whole_run | other.whole_run,
            repeated: self.repeated | other.repeated,
        }
    }
}

#[derive(Clone, Copy)]
struct Step {
    key: u64,
    /// How many plies ago the last progress was, or else the root.
    run: usize,
    /// A hash of the positions since then, in their order.
    trail: u64,
}

/// The positions from the root to the present one.
pub(super) struct Path(Vec<Step>);

impl Path {
    pub fn new(root: u64) -> Self {
        Self(vec![Step { key: root, run: 0, trail: root }])
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, is_progress: bool) {
        let last = self.last();
        let (run, trail) = if is_progress { (0, 0) } else { (last.run + 1, last.trail) };
        self.0.push(Step { key, run, trail: trail.rotate_left(7).wrapping_add(key) });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.0.pop();
    }

    #[inline(always)]
    pub fn is_attackers_turn(&self) -> bool {
        self.0.len() % 2 == 1
    }

    #[inline(always)]
    fn last(&self) -> Step {
        self.0[self.0.len() - 1]
    }

    /// The positions since the last progress, but for the present one.
    #[inline(always)]
    fn run(&self) -> &[Step] {
        let present = self.0.len() - 1;
        &self.0[present - self.last().run..present]
    }

    /// If the present position has come before, the grounds for giving it up: whatever mates from
    /// here did so sooner from there.
    #[inline(always)]
    pub fn repetition(&self) -> Option<Grounds> {
        let key = self.last().key;
        let ply = self.run().iter().position(|step| step.key == key)?;
        Some(bit(ply).map_or(Grounds::WHOLE_RUN, |repeated| Grounds { repeated, ..Grounds::NONE }))
    }

    /// The grounds without the present position. That it leads back to itself is so on any path.
    pub fn before_here(&self, grounds: Grounds) -> Grounds {
        Grounds { repeated: grounds.repeated & !bit(self.last().run).unwrap_or(0), ..grounds }
    }

    /// A hash of what the grounds refer to. They hold on any path that gives the same.
    #[inline(always)]
    pub fn fingerprint(&self, grounds: Grounds) -> u32 {
        if grounds.whole_run {
            return self.last().trail as u32;
        }
        let steps = self.run().iter().take(u64::BITS as usize).enumerate();
        let repeated = steps.filter(|(ply, _)| grounds.repeated >> ply & 1 == 1);
        repeated.fold(0, |hash, (ply, step)| hash ^ step.key.rotate_left(ply as u32) as u32)
    }
}

fn bit(ply: usize) -> Option<u64> {
    1_u64.checked_shl(ply as u32)
}
