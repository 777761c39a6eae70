//! The evaluations that are built in.

use liangyi_core::built_in_models;

use crate::Chess;

built_in_models!(
    Chess,
    include_bytes!(env!("CHESS_NETWORK")),
    include_bytes!("../models/linear.eval")
);
