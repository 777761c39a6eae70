//! The evaluations that are built in.

use liangyi_core::{built_in_models, large_file};

use crate::Chess;

built_in_models!(
    Chess,
    large_file!(Chess, "network.eval", env!("CHESS_NETWORK")),
    include_bytes!("../models/linear.eval")
);
