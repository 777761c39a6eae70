//! The numbers that decide how boldly the search prunes.

use std::ops::RangeInclusive;

macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident = $standard:literal, $range:expr;)+) => {
        /// A game's search margins. Scores are in hundredths of a pawn and depths in plies;
        /// reductions are in 1024ths of a ply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Margins {
            $($(#[$doc])* pub $name: i32,)+
        }

        impl Margins {
            /// Sensible values for a game whose minor piece is worth three or four pawns.
            pub const STANDARD: Self = Self { $($name: $standard),+ };

            /// Each margin's name, and the values that a tuner may try.
            pub const RANGES: &[(&str, RangeInclusive<i32>)] = &[$((stringify!($name), $range)),+];

            /// Each margin, in the order of [`RANGES`](Self::RANGES).
            pub fn values_mut(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name),+].into_iter()
            }
        }
    };
}

margins! {    /// The first iteration that has an aspiration window.
    aspiration_depth = 5, 0..=16;
    /// Half the width of that window. It doubles on each failure.
    aspiration_window = 16, 1..=1000;

    /// The greatest depth for reverse futility.
    reverse_futility_depth = 5, 0..=16;
    /// How far above beta the evaluation must be, for each ply.
    reverse_futility_per_ply = 90, 0..=1000;
    /// The greatest depth for razoring.
    razoring_depth = 1, 0..=16;
    /// How far below alpha the evaluation must be, for each ply.
    razoring_per_ply = 260, 0..=1000;

    /// The dynamic reduction of a pass, at the least.
    pass_reduction = 3, 0..=16;
    /// It grows by a ply for this much depth...
    pass_depth_per_ply = 4, 1..=16;
    /// ...and by a ply for this much evaluation above beta...
    pass_surplus_per_ply = 180, 1..=1000;
    /// ...up to this many plies.
    pass_surplus_plies = 1, 0..=16;
    /// The least depth at which `Verification::Deep` verifies.
    pass_verification_depth = 10, 0..=16;
    /// The part of that verification in which no pass is tried.
    pass_ban_percent = 75, 0..=100;

    /// The greatest depth, after reduction, for futility.
    futility_depth = 4, 0..=16;
    /// What a quiet move might gain at the horizon.
    futility_base = 90, 0..=1000;
    /// What it might gain for each further ply.
    futility_per_ply = 90, 0..=1000;
    /// How many moves late move pruning lets through, besides the square of the depth.
    late_move_count = 4, 0..=16;
    /// The part of those that it lets through when the evaluation is not improving.
    late_move_percent = 50, 0..=100;
    /// The least depth at which futility and late move pruning spare checks.
    spared_checks_depth = 1, 0..=16;
    /// The greatest depth for exchange pruning.
    exchange_depth = 8, 0..=16;
    /// What a quiet move may lose in an exchange, for each ply.
    quiet_loss_per_ply = 55, 0..=1000;
    /// What a capture may lose in an exchange, for each ply.
    capture_loss_per_ply = 100, 0..=1000;
    /// What a capture in quiescence might gain besides its victim.
    delta = 160, 0..=1000;

    /// Checks are extended only within this many times the depth of the iteration.
    extension_reach = 2, 0..=16;
    /// The least depth at which the hash move is tested for being singular.
    singular_depth = 7, 2..=16;
    /// How much shallower than the node its hash entry may be.
    singular_staleness = 3, 0..=16;
    /// How far below it every other move must stay, for each ply.
    singular_per_ply = 2, 0..=16;
    /// How much further below it they must stay to earn it a second ply.
    doubly_singular = 30, 0..=1000;
    /// The least depth at which a missing hash move costs a ply.
    no_hash_move_depth = 4, 0..=16;
    /// The least depth for late move reductions.
    reduction_depth = 3, 0..=16;
    /// The reduction of every late move.
    reduction_base = 700, 0..=4096;
    /// The reduction for each doubling of depth times each doubling of the move's number.
    reduction_growth = 210, 0..=1000;
    /// The reduction added at a node that is expected to cut off.
    reduction_at_cut_node = 1024, 0..=4096;
    /// The reduction added when the evaluation is not improving.
    reduction_not_improving = 512, 0..=4096;
    /// The reduction spared on the principal variation.
    relief_on_pv = 1024, 0..=4096;
    /// The reduction spared for a check.
    relief_for_check = 2048, 0..=4096;
    /// The reduction spared for a capture.
    relief_for_capture = 2560, 0..=4096;
    /// The reduction spared for the best possible history, and added for the worst.
    relief_for_history = 3072, 0..=4096;

    /// The history that a refutation earns, for each ply.
    history_per_ply = 160, 0..=1000;
    /// The most history that one refutation earns.
    history_most = 1800, 0..=4096;
    /// The part of an evaluation's error that is learned for each ply.
    correction_percent = 12, 0..=100;
}
