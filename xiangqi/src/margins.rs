//! Where Xiangqi's search differs from the standard one.

use liangyi_core::search::Margins;

pub(crate) const MARGINS: Margins = {
    let mut margins = Margins::STANDARD;
    // A sacrifice pays more often than in chess, above all with check.
    margins.see_quiet_per_ply = 230;
    margins.see_capture_per_ply = 270;
    margins.see_spared_checks_depth = 1;

    // The rest were tuned together, in games on the clock.
    margins.moves_ahead = 23;
    margins.aspiration_window = 11;
    margins.reverse_futility_depth = 7;
    margins.reverse_futility_base = 7;
    margins.reverse_futility_per_ply = 55;
    margins.reverse_futility_improving = 54;
    margins.razoring_per_ply = 240;
    margins.null_move_surplus_per_ply = 110;
    margins.probcut_margin = 175;
    margins.futility_base = 108;
    margins.futility_per_ply = 86;
    margins.late_move_growth = 115;
    margins.history_pruning_per_ply = 4500;
    margins.delta = 290;
    margins.deeper_research_margin = 44;
    margins.singular_percent = 150;
    margins.double_extension_margin = 30;
    margins.negative_extension = 2;
    margins.lmr_base = 750;
    margins.lmr_growth = 206;
    margins.lmr_for_shortfall = 8;
    margins.lmr_beside_capture = 850;
    margins.lmr_at_cut_node = 490;
    margins.lmr_not_improving = 840;
    margins.lmr_after_cutoffs = 1200;
    margins.lmr_less_on_tt_pv = 600;
    margins.lmr_less_for_check = 870;
    margins.lmr_less_for_capture = 1650;
    margins.lmr_less_for_history = 3450;
    margins.history_bonus_per_ply = 410;
    margins.history_max_bonus = 2080;
    margins.history_malus_percent = 135;
    margins.prior_move_percent = 72;
    margins.history_kept_percent = 56;
    margins.correction_update_percent = 14;
    margins
};
