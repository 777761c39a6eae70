//! Syzygy endgame tables.

mod folders;
mod header;
#[cfg_attr(
    not(any(target_arch = "x86", target_arch = "x86_64", target_vendor = "apple", windows)),
    path = "no_prober.rs"
)]
mod prober;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use liangyi_core::{Endgames, Game, Move, Outlook, Side};
use thiserror::Error;

use self::prober::Prober;
use crate::{BISHOP, BLACK, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE};

/// The search may choose among winning moves that leave this many plies to spare before the
/// fifty-move rule.
const SPARE_PLIES: i32 = 30;

/// Why tables cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum TableError {
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable { path: PathBuf, cause: String },
    #[error("there are no Syzygy tables (.rtbw) in {}", .0.display())]
    Empty(PathBuf),
    #[error("the Syzygy table {} is damaged or cut short", .0.display())]
    Damaged(PathBuf),
    #[error("other Syzygy tables are in use, and a process can have only one set")]
    InUse,
    #[error(
        "a Syzygy table is missing: {0}.rtbw or {0}.rtbz, or one that a capture or promotion leads to"
    )]
    Missing(String),
    #[error(
        "this build of Liangyi cannot read Syzygy tables, which need an x86 processor, Windows or macOS"
    )]
    Unsupported,
}

/// Syzygy's five results, the worst first. The fifty-move rule draws all but the outer two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(dead_code, reason = "without a prober, nothing makes one")]
enum Wdl {
    Loss,
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

struct RootMove {
    mv: Move,
    wdl: Wdl,
    /// The distance to zeroing: the plies until a capture, a pawn's move or mate.
    dtz: i32,
}

/// The tables in some folders.
pub struct Tables {
    paths: OsString,
    prober: Prober,
    most_pieces: i32,
}

static CURRENT: Mutex<Option<Arc<Tables>>> = Mutex::new(None);

impl Tables {
    /// [`open`](Self::open), looking at the folders afresh unless a search is using them.
    #[doc(hidden)]
    pub fn reopen(paths: &OsStr) -> Result<Arc<Self>, TableError> {
        CURRENT
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take_if(|tables| Arc::strong_count(tables) == 1);
        Self::open(paths)
    }

    /// Checks and opens the tables in `paths`, a list like the system's `PATH`. They stay open, and
    /// are shared, until others are asked for.
    pub fn open(paths: &OsStr) -> Result<Arc<Self>, TableError> {
        let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tables) = current.as_ref().filter(|tables| tables.paths == paths) {
            return Ok(Arc::clone(tables));
        }
        let (list, most_pieces) = folders::check(paths)?;
        current.take_if(|tables| Arc::strong_count(tables) == 1);
        let tables = Self { paths: paths.into(), prober: Prober::open(&list)?, most_pieces };
        Ok(Arc::clone(current.insert(Arc::new(tables))))
    }

    fn covers(&self, position: &Chess) -> bool {
        position.board.occupied().len() <= self.most_pieces && position.now.castling.is_empty()
    }

    /// Those of the `moves` that keep the best result, and that result, if the tables cover the
    /// position. With `must_progress`, a win is also kept from the fifty-move rule and from
    /// repetition.
    pub fn best_moves(
        &self,
        position: &Chess,
        moves: &[Move],
        must_progress: bool,
    ) -> Result<Option<(Vec<Move>, Outlook)>, TableError> {
        if !self.covers(position) || moves.is_empty() {
            return Ok(None);
        }
        let mut ranked =
            self.prober.root_moves(position, moves).ok_or_else(|| missing(position))?;
        let best = ranked.iter().map(|entry| entry.wdl).max().unwrap_or(Wdl::Draw);
        ranked.retain(|entry| entry.wdl == best);
        if must_progress && best > Wdl::Draw {
            let nearest = ranked.iter().map(|entry| entry.dtz).min().unwrap_or(0);
            let allowed = if position.has_repeated() {
                0
            } else {
                position.plies_to_move_limit() - SPARE_PLIES
            };
            ranked.retain(|entry| entry.dtz <= allowed.max(nearest));
        }
        Ok(Some((ranked.into_iter().map(|entry| entry.mv).collect(), outlook_of(best))))
    }
}

impl Endgames<Chess> for Tables {
    /// The tables take no account of the moves already counted towards the fifty.
    fn outlook(&self, position: &Chess) -> Option<Outlook> {
        if position.now.halfmove_clock > 0 || !self.covers(position) {
            return None;
        }
        self.prober.wdl(position).map(outlook_of)
    }

    fn best_root_moves(
        &self,
        position: &Chess,
        moves: &[Move],
        must_progress: bool,
    ) -> Result<Option<(Vec<Move>, Outlook)>, String> {
        self.best_moves(position, moves, must_progress).map_err(|error| error.to_string())
    }
}

/// A win that takes more than fifty moves is a draw.
fn outlook_of(result: Wdl) -> Outlook {
    match result {
        Wdl::Win => Outlook::Win,
        Wdl::Loss => Outlook::Loss,
        _ => Outlook::Draw,
    }
}

fn missing(position: &Chess) -> TableError {
    let letters = |side: Side| -> String {
        let kinds = [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN]
            .into_iter()
            .zip(["K", "Q", "R", "B", "N", "P"]);
        kinds
            .map(|(kind, letter)| letter.repeat(position.board.count(side, kind) as usize))
            .collect()
    };
    TableError::Missing(format!("{}v{}", letters(WHITE), letters(BLACK)))
}
