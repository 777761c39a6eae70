//! The evaluations that are built in.

use liangyi_core::{built_in_models, large_file};

use crate::Xiangqi;

built_in_models!(
    Xiangqi,
    large_file!(Xiangqi, "network.eval", "../models/network.eval"),
    include_bytes!("../models/linear.eval")
);
