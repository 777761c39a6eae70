//! The evaluations that are built in.

use liangyi_core::built_in_models;

use crate::Xiangqi;

built_in_models!(
    Xiangqi,
    include_bytes!("../models/network.eval"),
    include_bytes!("../models/linear.eval")
);
