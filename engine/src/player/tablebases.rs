//! The endgame tablebases that each game has.

use std::sync::Arc;

use liangyi_chess::{Chess, syzygy};
use liangyi_core::Endgames;
use liangyi_xiangqi::Xiangqi;

use crate::{Options, Playable};

pub(super) trait HasTablebases: Playable {
    /// The tables that the options name. Any that cannot be opened are left out, with a warning.
    fn tablebases(
        options: &Options,
        warn: &mut dyn FnMut(String),
    ) -> Option<Arc<dyn Endgames<Self>>>;
}

impl HasTablebases for Chess {
    fn tablebases(
        options: &Options,
        warn: &mut dyn FnMut(String),
    ) -> Option<Arc<dyn Endgames<Self>>> {
        let paths = Some(options.syzygy_path.as_os_str()).filter(|paths| !paths.is_empty())?;
        Some(syzygy::Tables::open(paths).map_err(|error| warn(error.to_string())).ok()?)
    }
}

impl HasTablebases for Xiangqi {
    fn tablebases(_: &Options, _: &mut dyn FnMut(String)) -> Option<Arc<dyn Endgames<Self>>> {
        None
    }
}
