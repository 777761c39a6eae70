//! The numbers that decide how boldly the search prunes.

macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident = $standard:literal, $range:expr;)+) => {
        /// A game's search margins. Scores are in hundredths of a pawn and depths in plies;
        /// reductions are in 1024ths of a ply.
        ///
        /// The margins change with the search, so no release promises to keep their names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Margins {
            $($(#[$doc])* #[doc(hidden)] pub $name: i32,)+
        }

        impl Margins {
            /// Sensible values for a game whose minor piece is worth three or four pawns.
            pub const STANDARD: Self = Self { $($name: $standard),+ };

            /// Each margin's name, and the values that a tuner may try.
            pub const RANGES: &[(&str, std::ops::RangeInclusive<i32>)] =
                &[$((stringify!($name), $range)),+];

            /// Each margin, in the order of [`RANGES`](Self::RANGES).
            pub fn values_mut(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name),+].into_iter()
            }
        }
    };
}

margins! {
    /// A clock for the whole game is shared out as if this many moves were always left.
    moves_ahead = 25, 1..=100;
    /// No iteration starts after this part of a move's share: it would end well beyond it.
    soft_limit_percent = 80, 10..=200;
    /// That limit is stretched to this part if the best move took none of the nodes...
    stretch_for_no_nodes = 245, 10..=1000;
    /// ...and to this part if it took them all.
    stretch_for_all_nodes = 40, 10..=1000;
    /// It is stretched to this part if the best move has just changed...
    stretch_for_new_move = 165, 10..=1000;
    /// ...and towards this part the longer that the move stands.
    stretch_for_old_move = 74, 10..=1000;
    /// It is stretched by this many thousandths for each hundredth of a pawn that the score fell.
    stretch_for_fall = 15, 0..=100;

    /// The first iteration that has an aspiration window.
    aspiration_depth = 5, 0..=16;
    /// Half the width of that window.
    aspiration_window = 16, 1..=1000;
    /// The part by which it grows on each failure.
    aspiration_percent = 60, 10..=1000;
    /// The most plies that an iteration loses, one each time that it fails high.
    aspiration_reduction = 2, 0..=16;

    /// The greatest depth for reverse futility.
    reverse_futility_depth = 8, 0..=16;
    /// How far above beta the evaluation must be...
    reverse_futility_base = 10, 0..=1000;
    /// ...how much further for each ply...
    reverse_futility_per_ply = 62, 0..=1000;
    /// ...how much less if it is improving...
    reverse_futility_improving = 80, 0..=1000;
    /// ...and how much less if the opponent's last move has raised it.
    reverse_futility_after_weak_move = 24, 0..=1000;
    /// The greatest depth for razoring.
    razoring_depth = 3, 0..=16;
    /// How far below alpha the evaluation must be, for each ply.
    razoring_per_ply = 210, 0..=1000;

    /// The dynamic reduction of a pass, at the least.
    null_move_reduction = 3, 0..=16;
    /// It grows by a ply for this much depth...
    null_move_depth_per_ply = 3, 1..=16;
    /// ...and by a ply for this much evaluation above beta...
    null_move_surplus_per_ply = 145, 1..=1000;
    /// ...up to this many plies.
    null_move_surplus_plies = 3, 0..=16;
    /// The least depth at which `Verification::Deep` verifies.
    null_move_verification_depth = 10, 0..=16;
    /// The part of that verification in which no pass is tried.
    null_move_ban_percent = 75, 0..=100;

    /// The least depth for ProbCut.
    probcut_depth = 4, 1..=16;
    /// How much less deeply it searches a capture.
    probcut_reduction = 4, 1..=16;
    /// How far above beta the capture must score...
    probcut_margin = 150, 0..=1000;
    /// ...and how much less if the evaluation is improving.
    probcut_improving = 40, 0..=1000;

    /// The greatest depth, after reduction, for futility.
    futility_depth = 6, 0..=16;
    /// What a quiet move might gain at the horizon.
    futility_base = 105, 0..=1000;
    /// What it might gain for each further ply.
    futility_per_ply = 96, 0..=1000;
    /// How many moves late move pruning lets through...
    late_move_count = 8, 0..=64;
    /// ...besides this percentage of the square of the depth.
    late_move_growth = 140, 0..=1000;
    /// The part of those that it lets through when the evaluation is not improving.
    late_move_percent = 59, 0..=100;
    /// The least depth at which futility and late move pruning spare checks. Looking for them at the
    /// last ply costs an eighth of the speed in Xiangqi.
    spared_checks_depth = 2, 0..=16;
    /// How far below 0 a quiet move's history must be, for each ply, for it to be skipped.
    history_pruning_per_ply = 3000, 0..=16384;
    /// The greatest depth for SEE pruning.
    see_depth = 8, 0..=16;
    /// What a quiet move may lose in an exchange, for each ply.
    see_quiet_per_ply = 100, 0..=1000;
    /// What a capture may lose in an exchange, for each ply.
    see_capture_per_ply = 160, 0..=1000;
    /// The least depth at which SEE pruning spares checks. Above `see_depth`, it spares none.
    see_spared_checks_depth = 16, 0..=16;
    /// What a capture in quiescence might gain besides its victim.
    delta = 265, 0..=1000;
    /// How many captures quiescence searches at a node, besides recaptures and those that check.
    quiescence_moves = 3, 1..=64;

    /// Moves are extended only within this many times the depth of the iteration.
    extension_reach = 2, 0..=16;
    /// A check is extended only among a node's first so many moves.
    extended_moves = 9, 0..=256;
    /// A reduced move that beats alpha by more than this is searched again a ply deeper...
    deeper_research_margin = 34, 0..=1000;
    /// ...and one that does by less than this, a ply less deeply.
    shallower_research_margin = 3, 0..=1000;
    /// The least depth at which the hash move is tested for being singular.
    singular_depth = 8, 2..=16;
    /// How much shallower than the node its hash entry may be.
    singular_staleness = 3, 0..=16;
    /// How far below it every other move must stay, as a percentage of the depth.
    singular_percent = 125, 0..=1000;
    /// How much further below it they must stay to earn it a second ply.
    double_extension_margin = 27, 0..=1000;
    /// The plies that it loses if it is not singular, and another move may cut off as well.
    negative_extension = 1, 0..=16;
    /// A move that was reduced by this many plies gets one back if it has raised the evaluation.
    hindsight_extension_plies = 3, 1..=64;
    /// One that was reduced by this many loses another...
    hindsight_reduction_plies = 2, 1..=64;
    /// ...if it has lowered the evaluation by more than this.
    hindsight_cost = 80, 0..=1000;
    /// The least depth at which a missing hash move costs a ply.
    iir_depth = 3, 0..=16;
    /// The least depth for late move reductions.
    lmr_depth = 2, 0..=16;
    /// The reduction of every late move.
    lmr_base = 650, 0..=4096;
    /// The reduction for each doubling of depth times each doubling of the move's number.
    lmr_growth = 208, 0..=1000;
    /// The reduction for each hundredth of a pawn by which the evaluation is below alpha.
    lmr_for_shortfall = 6, 0..=100;
    /// The reduction added to a quiet move where the hash move is a capture.
    lmr_beside_capture = 900, 0..=4096;
    /// The reduction added at a node that is expected to cut off.
    lmr_at_cut_node = 630, 0..=4096;
    /// The reduction added when the evaluation is not improving.
    lmr_not_improving = 600, 0..=4096;
    /// The reduction added where the opponent has been refuting one move after another.
    lmr_after_cutoffs = 965, 0..=4096;
    /// The reduction spared on the principal variation.
    lmr_less_on_pv = 300, 0..=4096;
    /// The reduction spared where it lies or has lain.
    lmr_less_on_tt_pv = 640, 0..=4096;
    /// The reduction spared for a check.
    lmr_less_for_check = 1250, 0..=4096;
    /// The reduction spared for a capture.
    lmr_less_for_capture = 2050, 0..=4096;
    /// The reduction spared for a quiet move's best possible history, and added for the worst.
    lmr_less_for_history = 3650, 0..=16384;
    /// The reduction spared for each hundredth of a pawn by which the evaluation was corrected.
    lmr_less_for_correction = 14, 0..=100;

    /// The history that a refutation earns, for each ply.
    history_bonus_per_ply = 390, 0..=1000;
    /// The most history that one refutation earns.
    history_max_bonus = 1950, 0..=4096;
    /// The part of that which the moves before it lose.
    history_malus_percent = 145, 0..=400;
    /// The part of it that a move earns by escaping an expected refutation.
    prior_move_percent = 66, 0..=400;
    /// The part of the butterfly history that is kept from one search to the next.
    history_kept_percent = 70, 0..=100;

    /// The part of an evaluation's error that is learned for each ply.
    correction_update_percent = 15, 0..=100;
    /// The part of what has been learned that corrects the evaluation.
    correction_permille = 43, 0..=250;
    /// The evaluation fades after this many plies without progress...
    fading_plies = 10, 0..=100;
    /// ...by this part over the length of the move limit.
    fading_percent = 28, 0..=100;
}
