//! The probing crate, in our terms.

use std::sync::Mutex;

use liangyi_core::bitboard::{Bitboard, Layout};
use liangyi_core::{Game, Kind, Move, Side};
use pyrrhic_rs::{Color, DtzProbeValue, DtzResult, EngineAdapter, TableBases, WdlProbeResult};

use super::{RootMove, TableError, Wdl};
use crate::attacks::{self, EightByEight};
use crate::{BISHOP, BLACK, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, tag};

pub(super) struct Prober {
    bases: TableBases<Adapter>,
    /// Probes at the root must take turns.
    root: Mutex<()>,
}

impl Prober {
    pub fn open(folders: &str) -> Result<Self, TableError> {
        Ok(Self {
            bases: TableBases::new(folders).map_err(|_| TableError::InUse)?,
            root: Mutex::new(()),
        })
    }

    /// The result if the halfmove clock were at 0.
    pub fn wdl(&self, position: &Chess) -> Option<Wdl> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) =
            describe(position);
        let result = self
            .bases
            .probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, passed, turn);
        result.ok().map(wdl_of)
    }

    /// What the distance tables say of each of the legal `moves`.
    pub fn root_moves(&self, position: &Chess, moves: &[Move]) -> Option<Vec<RootMove>> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) =
            describe(position);
        let clock = u32::from(position.now.halfmove_clock).min(99);
        let _turn = self.root.lock();
        let probed = self
            .bases
            .probe_root(
                white, black, kings, queens, rooks, bishops, knights, pawns, clock, passed, turn,
            )
            .ok()?;
        let find = |&mv: &Move| {
            probed.moves[..probed.num_moves].iter().find_map(|value| match *value {
                DtzProbeValue::DtzResult(result) if is_same(result, mv) => {
                    Some(RootMove { mv, wdl: wdl_of(result.wdl), dtz: result.dtz.into() })
                }
                _ => None,
            })
        };
        moves.iter().map(find).collect()
    }
}

fn wdl_of(result: WdlProbeResult) -> Wdl {
    match result {
        WdlProbeResult::Loss => Wdl::Loss,
        WdlProbeResult::BlessedLoss => Wdl::BlessedLoss,
        WdlProbeResult::Draw => Wdl::Draw,
        WdlProbeResult::CursedWin => Wdl::CursedWin,
        WdlProbeResult::Win => Wdl::Win,
    }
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
