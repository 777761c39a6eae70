//! The numbers that decide how boldly the search prunes.

/// A game's search margins. Scores are in hundredths of a pawn and depths in plies; reductions are
/// in 1024ths of a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Margins {
    /// The first iteration that has an aspiration window.
    pub aspiration_depth: i32,
    /// Half the width of that window. It doubles on each failure.
    pub aspiration_window: i32,

    /// The greatest depth for reverse futility.
    pub reverse_futility_depth: i32,
    /// How far above beta the evaluation must be, for each ply.
    pub reverse_futility_per_ply: i32,
    /// The greatest depth for razoring.
    pub razoring_depth: i32,
    /// How far below alpha the evaluation must be, for each ply.
    pub razoring_per_ply: i32,

    /// The dynamic reduction of a pass, at the least.
    pub pass_reduction: i32,
    /// It grows by a ply for this much depth...
    pub pass_depth_per_ply: i32,
    /// ...and by a ply for this much evaluation above beta...
    pub pass_surplus_per_ply: i32,
    /// ...up to this many plies.
    pub pass_surplus_plies: i32,
    /// The least depth at which `Verification::Deep` verifies.
    pub pass_verification_depth: i32,
    /// The part of that verification in which no pass is tried.
    pub pass_ban_percent: i32,

    /// The greatest depth, after reduction, for futility.
    pub futility_depth: i32,
    /// What a quiet move might gain at the horizon.
    pub futility_base: i32,
    /// What it might gain for each further ply.
    pub futility_per_ply: i32,
    /// How many moves late move pruning lets through, besides the square of the depth.
    pub late_move_count: i32,
    /// The part of those that it lets through when the evaluation is not improving.
    pub late_move_percent: i32,
    /// The least depth at which futility and late move pruning spare checks.
    pub spared_checks_depth: i32,
    /// The greatest depth for exchange pruning.
    pub exchange_depth: i32,
    /// What a quiet move may lose in an exchange, for each ply.
    pub quiet_loss_per_ply: i32,
    /// What a capture may lose in an exchange, for each ply.
    pub capture_loss_per_ply: i32,
    /// What a capture in quiescence might gain besides its victim.
    pub delta: i32,

    /// Checks are extended only within this many times the depth of the iteration.
    pub extension_reach: i32,
    /// The least depth at which a missing hash move costs a ply.
    pub no_hash_move_depth: i32,
    /// The least depth for late move reductions.
    pub reduction_depth: i32,
    /// The reduction of every late move.
    pub reduction_base: i32,
    /// The reduction for each doubling of depth times each doubling of the move's number.
    pub reduction_growth: i32,
    /// The reduction added at a node that is expected to cut off.
    pub reduction_at_cut_node: i32,
    /// The reduction added when the evaluation is not improving.
    pub reduction_not_improving: i32,
    /// The reduction spared on the principal variation.
    pub relief_on_pv: i32,
    /// The reduction spared for a check.
    pub relief_for_check: i32,
    /// The reduction spared for a capture.
    pub relief_for_capture: i32,
    /// The reduction spared for the best possible history, and added for the worst.
    pub relief_for_history: i32,

    /// The history that a refutation earns, for each ply.
    pub history_per_ply: i32,
    /// The most history that one refutation earns.
    pub history_most: i32,
}

impl Margins {
    /// Sensible values for a game whose minor piece is worth three or four pawns.
    pub const STANDARD: Self = Self {
        aspiration_depth: 5,
        aspiration_window: 16,

        reverse_futility_depth: 5,
        reverse_futility_per_ply: 90,
        razoring_depth: 1,
        razoring_per_ply: 260,

        pass_reduction: 3,
        pass_depth_per_ply: 4,
        pass_surplus_per_ply: 180,
        pass_surplus_plies: 1,
        pass_verification_depth: 10,
        pass_ban_percent: 75,

        futility_depth: 4,
        futility_base: 90,
        futility_per_ply: 90,
        late_move_count: 4,
        late_move_percent: 50,
        spared_checks_depth: 1,
        exchange_depth: 8,
        quiet_loss_per_ply: 55,
        capture_loss_per_ply: 100,
        delta: 160,

        extension_reach: 2,
        no_hash_move_depth: 4,
        reduction_depth: 3,
        reduction_base: 700,
        reduction_growth: 210,
        reduction_at_cut_node: 1024,
        reduction_not_improving: 512,
        relief_on_pv: 1024,
        relief_for_check: 2048,
        relief_for_capture: 2560,
        relief_for_history: 2048,

        history_per_ply: 160,
        history_most: 1800,
    };
}
