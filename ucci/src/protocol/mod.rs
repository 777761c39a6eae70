//! UCCI and UCI. GUIs mix their words freely, so one parser reads both; the latest handshake
//! decides how the answers are printed.

mod go;
mod parse;
mod position;
mod print;
mod setoption;

pub(crate) use self::parse::urgency;
use crate::{GameKind, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Protocol {
    Ucci,
    Uci,
}

/// How the GUI at the other end speaks.
pub(crate) struct Dialect {
    protocol: Protocol,
    /// The game that the executable is named for.
    home_game: GameKind,
}

impl Dialect {
    pub fn new(home_game: GameKind) -> Self {
        Self {
            protocol: if home_game == GameKind::Xiangqi { Protocol::Ucci } else { Protocol::Uci },
            home_game,
        }
    }

    /// The game that `startpos` means.
    pub fn start_game(&self, options: &Options) -> GameKind {
        if self.has_variants() { options.variant } else { GameKind::Xiangqi }
    }

    /// Whether the GUI was offered `UCI_Variant`.
    fn has_variants(&self) -> bool {
        self.protocol == Protocol::Uci && self.home_game == GameKind::Chess
    }

    /// Only the GUIs that ask for Xiangqi by `UCI_Variant` number its ranks from one.
    pub fn ranks_from_one(&self, options: &Options) -> bool {
        self.has_variants() && options.variant == GameKind::Xiangqi
    }
}
