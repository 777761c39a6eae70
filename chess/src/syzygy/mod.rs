//! Syzygy endgame tables.

mod folders;
mod header;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use liangyi_core::bitboard::{Bitboard, Layout};
use liangyi_core::{Endgames, Game, Kind, Move, Outlook, Side};
use pyrrhic_rs::{Color, DtzProbeValue, DtzResult, EngineAdapter, TableBases, WdlProbeResult};
use thiserror::Error;

use crate::attacks::{self, EightByEight};
use crate::{BISHOP, BLACK, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, tag};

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
}

/// The tables in some folders.
pub struct Tables {
    paths: OsString,
    bases: TableBases<Adapter>,
    most_pieces: i32,
    /// Probes at the root must take turns.
    root: Mutex<()>,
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
        let bases = TableBases::new(list).map_err(|_| TableError::InUse)?;
        let tables = Self { paths: paths.into(), bases, most_pieces, root: Mutex::new(()) };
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
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) =
            describe(position);
        let idle = u32::from(position.now.idle_plies).min(99);
        let _turn = self.root.lock();
        let probed = self.bases.probe_root(
            white, black, kings, queens, rooks, bishops, knights, pawns, idle, passed, turn,
        );
        let probed = probed.map_err(|_| missing(position))?;
        let verdict = |&mv: &Move| {
            probed.moves[..probed.num_moves].iter().find_map(|value| match *value {
                DtzProbeValue::DtzResult(result) if is_same(result, mv) => {
                    Some((mv, result.wdl, i32::from(result.dtz)))
                }
                _ => None,
            })
        };
        let mut ranked: Vec<(Move, WdlProbeResult, i32)> =
            moves.iter().map(verdict).collect::<Option<_>>().ok_or_else(|| missing(position))?;
        let results = ranked.iter().map(|entry| entry.1);
        let best = results.max_by_key(|&result| result as i32).unwrap_or(WdlProbeResult::Draw);
        ranked.retain(|entry| entry.1 == best);
        if must_progress && best as i32 > WdlProbeResult::Draw as i32 {
            let nearest = ranked.iter().map(|entry| entry.2).min().unwrap_or(0);
            let allowed = if position.has_repeated() {
                0
            } else {
                position.plies_to_move_limit() - SPARE_PLIES
            };
            ranked.retain(|entry| entry.2 <= allowed.max(nearest));
        }
        Ok(Some((ranked.into_iter().map(|entry| entry.0).collect(), outlook_of(best))))
    }
}

impl Endgames<Chess> for Tables {
    /// The tables take no account of the moves already counted towards the fifty.
    fn outlook(&self, position: &Chess) -> Option<Outlook> {
        if position.now.idle_plies > 0 || !self.covers(position) {
            return None;
        }
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) =
            describe(position);
        let result = self
            .bases
            .probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, passed, turn);
        result.ok().map(outlook_of)
    }
}

/// A win that takes more than fifty moves is a draw.
fn outlook_of(result: WdlProbeResult) -> Outlook {
    match result {
        WdlProbeResult::Win => Outlook::Win,
        WdlProbeResult::Loss => Outlook::Loss,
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

fn number(square: liangyi_core::Square) -> u8 {
    8 * square.rank() + square.file()
}

fn describe(position: &Chess) -> ([u64; 8], u32, bool) {
    let board = &position.board;
    let [kings, queens, rooks, bishops, knights, pawns] =
        [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN].map(|kind| board.kind(kind).0);
    let boards =
        [board.side(WHITE).0, board.side(BLACK).0, kings, queens, rooks, bishops, knights, pawns];
    (boards, position.now.en_passant.map_or(0, number).into(), position.side_to_move() == WHITE)
}

/// A promotion's tag is the new kind's index, as the crate's number for the piece is.
fn is_same(result: DtzResult, mv: Move) -> bool {
    let promotion = if mv.tag() == tag::EN_PASSANT { tag::PLAIN } else { mv.tag() };
    (result.from_square, result.to_square, result.promotion as u8)
        == (number(mv.from()), number(mv.to()), promotion)
}

#[derive(Clone)]
struct Adapter;

fn reach(side: Side, kind: Kind, square: u64, occupied: u64) -> u64 {
    attacks::of(side, kind, EightByEight::square(square as u32), Bitboard(occupied)).0
}

impl EngineAdapter for Adapter {
    fn pawn_attacks(color: Color, square: u64) -> u64 {
        reach(if color == Color::White { WHITE } else { BLACK }, PAWN, square, 0)
    }

    fn knight_attacks(square: u64) -> u64 {
        reach(WHITE, KNIGHT, square, 0)
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        reach(WHITE, BISHOP, square, occupied)
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        reach(WHITE, ROOK, square, occupied)
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        reach(WHITE, QUEEN, square, occupied)
    }

    fn king_attacks(square: u64) -> u64 {
        reach(WHITE, KING, square, 0)
    }
}
