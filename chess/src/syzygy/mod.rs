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

use liangyi_core::{Endgames, Game, Move, Outlook, RankedMove, Side};
use thiserror::Error;

use self::folders::Contents;
use self::prober::Prober;
use crate::{BISHOP, BLACK, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE};

/// The search may choose among winning moves that leave this many plies to spare before the
/// fifty-move rule.
const SPARE_PLIES: i32 = 30;
/// More than any distance, so that a better result always ranks higher.
const RANKS_PER_RESULT: i32 = 10_000;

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
enum Wdl {
    Loss,
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

impl Wdl {
    fn flipped(self) -> Self {
        [Self::Win, Self::CursedWin, Self::Draw, Self::BlessedLoss, Self::Loss][self as usize]
    }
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
    contents: Contents,
    most_pieces: usize,
    warnings: Mutex<Vec<String>>,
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
        let contents = folders::check(paths)?;
        let most_pieces = contents.wdl.iter().map(|name| name.len() - 1).max().unwrap_or(0);
        current.take_if(|tables| Arc::strong_count(tables) == 1);
        let tables = Self {
            paths: paths.into(),
            prober: Prober::open(&contents.folders)?,
            contents,
            most_pieces,
            warnings: Mutex::default(),
        };
        Ok(Arc::clone(current.insert(Arc::new(tables))))
    }

    /// How many tables of results (`.rtbw`) and of distances (`.rtbz`) there are.
    pub fn counts(&self) -> (usize, usize) {
        (self.contents.wdl.len(), self.contents.dtz.len())
    }

    fn covers(&self, position: &Chess) -> bool {
        position.board.occupied().len() as usize <= self.most_pieces
            && position.now.castling.is_empty()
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
        let Some(ranked) = self.rank(position, moves, must_progress)? else { return Ok(None) };
        let Some(best) = ranked.iter().max_by_key(|(entry, _)| entry.rank) else { return Ok(None) };
        let equals = ranked.iter().filter(|(entry, _)| entry.rank == best.0.rank);
        Ok(Some((equals.map(|(entry, _)| entry.mv).collect(), best.1)))
    }

    fn rank(
        &self,
        position: &Chess,
        moves: &[Move],
        must_progress: bool,
    ) -> Result<Option<Vec<(RankedMove, Outlook)>>, TableError> {
        if !self.covers(position) || position.is_dead() {
            return Ok(None);
        }
        // The prober gives up on a material altogether once it has missed the distances.
        let has_dtz = names(position).iter().any(|name| self.contents.dtz.contains(name));
        let probed = match has_dtz {
            true => self.prober.root_moves(position, moves),
            false => moves.iter().map(|&mv| self.without_distance(position, mv)).collect(),
        };
        let probed = probed.ok_or_else(|| TableError::Missing(names(position)[0].clone()))?;
        let allowed =
            if position.has_repeated() { 0 } else { position.plies_to_move_limit() - SPARE_PLIES };
        let rank = |RootMove { mv, wdl, dtz }: RootMove| {
            let delay = if must_progress && wdl > Wdl::Draw { dtz.max(allowed) } else { 0 };
            let mut ranked = RankedMove::known(
                mv,
                RANKS_PER_RESULT * wdl as i32 - delay,
                outlook_of(wdl).score(),
            );
            // With no distances, the way forward is to search for a winning capture or pawn's move.
            ranked.keeps_probing = !has_dtz && wdl == Wdl::Win;
            (ranked, outlook_of(wdl))
        };
        Ok(Some(probed.into_iter().map(rank).collect()))
    }

    fn without_distance(&self, position: &Chess, mv: Move) -> Option<RootMove> {
        let mut after = position.clone();
        after.make(mv);
        let wdl = match after.verdict() {
            Some(verdict) => verdict.winner.map_or(Wdl::Draw, |_| Wdl::Win),
            None => self.prober.wdl(&after)?.flipped(),
        };
        Some(RootMove { mv, wdl, dtz: 0 })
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

    fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    fn rank_moves(
        &self,
        position: &Chess,
        moves: &[Move],
        must_progress: bool,
    ) -> Option<Vec<RankedMove>> {
        let warn =
            |error: TableError| self.warnings.lock().map(|mut all| all.push(error.to_string()));
        let ranked = self.rank(position, moves, must_progress).map_err(warn).ok()??;
        Some(ranked.into_iter().map(|(ranked, _)| ranked).collect())
    }

    fn take_warnings(&self) -> Vec<String> {
        self.warnings.lock().map(|mut all| std::mem::take(&mut *all)).unwrap_or_default()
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

/// The position's material, with either side first.
fn names(position: &Chess) -> [String; 2] {
    let letters = |side: Side| -> String {
        let kinds = [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN]
            .into_iter()
            .zip(["K", "Q", "R", "B", "N", "P"]);
        kinds
            .map(|(kind, letter)| letter.repeat(position.board.count(side, kind) as usize))
            .collect()
    };
    [WHITE, BLACK].map(|side| format!("{}v{}", letters(side), letters(!side)))
}
