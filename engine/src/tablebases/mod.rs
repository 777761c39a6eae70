//! The endgame tablebases that each game has: files of our own, Syzygy's, and those built in.

mod building;
mod folders;
mod layers;

use std::sync::{Arc, LazyLock};

pub use building::{Build, Built, Step, pack};
pub use folders::{TableError, TableFiles};
pub use layers::take_faults;
use liangyi_chess::{Chess, syzygy};
use liangyi_core::Endgames;
use liangyi_core::tablebase::{Tablebase, split_pack};
use liangyi_xiangqi::Xiangqi;

use self::layers::Layers;
use crate::{Options, Playable};

/// The most memory that each game's unpacked blocks of the built-in tables take.
const BUILT_IN_CACHE_MEGABYTES: usize = 32;
/// The same for each set of tables in bulk work. One game meets few endings, but thousands meet them all.
const BULK_CACHE_MEGABYTES: usize = 512;

pub type Shared<G> = Arc<dyn Tablebase<G>>;

/// A game that can be given its tables.
pub trait HasTablebases: Playable {
    fn built_in() -> &'static Shared<Self>;

    /// Its tables among these files.
    fn among(files: &TableFiles) -> &Shared<Self>;

    /// The tables in other people's formats that the options name.
    fn foreign(_: &Options) -> Result<Option<Arc<dyn Endgames<Self>>>, String> {
        Ok(None)
    }
}

fn unpack<G: Playable>() -> Shared<G> {
    G::tablebase(split_pack::<G>(G::built_in_pack()), BUILT_IN_CACHE_MEGABYTES)
}

impl HasTablebases for Xiangqi {
    fn built_in() -> &'static Shared<Self> {
        static TABLES: LazyLock<Shared<Xiangqi>> = LazyLock::new(unpack);
        &TABLES
    }

    fn among(files: &TableFiles) -> &Shared<Self> {
        &files.xiangqi
    }
}

impl HasTablebases for Chess {
    fn built_in() -> &'static Shared<Self> {
        static TABLES: LazyLock<Shared<Chess>> = LazyLock::new(unpack);
        &TABLES
    }

    fn among(files: &TableFiles) -> &Shared<Self> {
        &files.chess
    }

    fn foreign(options: &Options) -> Result<Option<Arc<dyn Endgames<Self>>>, String> {
        match options.syzygy_path.as_os_str() {
            paths if paths.is_empty() => Ok(None),
            paths => Ok(Some(syzygy::Tables::open(paths).map_err(|error| error.to_string())?)),
        }
    }
}

impl Options {
    /// The tables that a game is played with, the most exact first.
    #[doc(hidden)]
    pub fn tablebases<G: HasTablebases>(&self) -> impl Endgames<G> + use<G> {
        let files = self.table_files.as_deref().filter(|_| self.uses_table_files).map(G::among);
        let own = |tables: &Shared<G>| Arc::clone(tables) as Arc<dyn Endgames<G>>;
        let foreign = G::foreign(self);
        let layers = [
            files.map(own),
            foreign.clone().ok().flatten(),
            self.uses_built_in_tables.then(G::built_in).map(own),
        ];
        Layers::new(layers.into_iter().flatten().collect(), foreign.err())
    }

    /// The same tables, with memory for the endings of many games.
    #[doc(hidden)]
    pub fn tablebases_in_bulk<G: HasTablebases>(&self) -> impl Endgames<G> + use<G> {
        let own = self.table_files.as_deref().map(G::among).into_iter().chain([G::built_in()]);
        own.for_each(|tables| tables.grow_cache(BULK_CACHE_MEGABYTES));
        self.tablebases()
    }
}
