//! What the search asks of a game.

use crate::search::Margins;
use crate::{Change, Kind, Mailbox, Move, MoveClass, MoveList, Reason, Side, Square, Verdict};

/// A position of a two-player game on the mailbox, with the history that its rules depend on.
///
/// Its first [`Kind`] of piece is the pawn, which never stands on its own back rank.
///
/// Mark the methods that the search calls at every node `#[inline(always)]`: that is how they come
/// to be compiled for the processor that they run on.
pub trait Game: Clone + Send + Sync + 'static {
    /// The width of the board, 9 at most.
    const FILES: u8;
    /// The height of the board.
    const RANKS: u8;
    /// Whether a side that is not in check and has no move loses. Otherwise it is a draw.
    const STALEMATE_LOSES: bool;
    /// How boldly the search prunes in this game.
    #[doc(hidden)]
    const MARGINS: Margins = Margins::STANDARD;

    /// The pieces.
    fn mailbox(&self) -> &Mailbox;

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// The [Zobrist](crate::zobrist) key: equal for positions that the rules call the same.
    fn key(&self) -> u64;

    /// Whether the side to move is in check.
    fn in_check(&self) -> bool;

    /// Calls `visit` with each legal move of a class.
    fn generate(&self, class: MoveClass, visit: impl FnMut(Move));

    /// Whether [`generate`](Self::generate) would give `mv`, which may be any move at all.
    fn is_legal(&self, mv: Move) -> bool;

    /// Whether the legal move `mv` gives check.
    fn gives_check(&self, mv: Move) -> bool;

    /// The material that the legal move `mv` wins at once. It is 0 exactly for the quiet moves.
    fn gain(&self, mv: Move) -> i32;

    /// Static exchange evaluation (SEE): whether `mv` nets at least `threshold` once the captures
    /// on its square are played out.
    #[doc(alias("SEE", "see_ge"))]
    fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool;

    /// Plays the legal move `mv`. Any other may panic, or leave a position that makes no sense.
    fn make(&mut self, mv: Move) -> Change;

    /// Makes a null move: hands the turn over, when not in check. No repetition spans a pass, and
    /// it does not count towards the move limit.
    #[doc(alias = "null move")]
    fn pass(&mut self);

    /// Takes back the last move or pass. It may panic if there is none.
    fn unmake(&mut self);

    /// Non-pawn material: how many of a side's pieces roam freely enough to spare a move. With
    /// none, zugzwang is likely and a pass is unsafe.
    #[doc(alias = "non-pawn material")]
    fn officers(&self, side: Side) -> u32;

    /// The ruling if this position is a repetition, `searched` plies into a search: see
    /// [`repetition_span`](crate::repetition_span). With 0 it is the arbiter's ruling.
    fn repetition(&self, searched: usize) -> Option<Verdict>;

    /// The same, or an estimate of it if the rules take too long to apply at every node.
    #[inline(always)]
    fn quick_repetition(&self, searched: usize) -> Option<Verdict> {
        self.repetition(searched)
    }

    /// Insufficient material: whether neither side has the pieces to win.
    #[doc(alias = "insufficient material")]
    fn is_dead(&self) -> bool;

    /// The halfmove clock: the plies since the last progress, such as a capture.
    #[doc(alias("halfmove clock", "rule50"))]
    fn idle_plies(&self) -> i32;

    /// How many of those draw the game: 1 or more.
    fn move_limit(&self) -> i32;

    /// The plies without progress that are left before a draw. It can be negative.
    #[inline(always)]
    fn plies_to_move_limit(&self) -> i32 {
        self.move_limit() - self.idle_plies()
    }

    /// Every legal move.
    fn legal_moves(&self) -> MoveList {
        collect_moves(self)
    }

    /// How the game has ended, if it has.
    fn verdict(&self) -> Option<Verdict> {
        if self.legal_moves().is_empty() {
            Some(without_moves(self))
        } else {
            self.repetition(0).or_else(|| draw_by_rule(self))
        }
    }
}

/// A game that can say what attacks a square. The search itself never asks.
pub trait Attacks: Game {
    /// Whether a piece of this side and kind could capture on `square`, pinned or not.
    fn is_attacked_by(&self, square: Square, side: Side, kind: Kind) -> bool;
}

/// What [`Game::legal_moves`] does by default. A game that calls this from a method of its own has
/// its move generator compiled in its own crate, and not in each caller's.
#[inline(always)]
pub fn collect_moves<G: Game>(position: &G) -> MoveList {
    let mut moves = MoveList::new();
    position.generate(MoveClass::All, |mv| moves.push(mv));
    moves
}

/// The ruling on a position that has no legal move.
#[inline(always)]
pub(crate) fn without_moves<G: Game>(position: &G) -> Verdict {
    let opponent = !position.side_to_move();
    if position.in_check() {
        Verdict::win(opponent, Reason::Checkmate)
    } else {
        Verdict { winner: G::STALEMATE_LOSES.then_some(opponent), reason: Reason::Stalemate }
    }
}

/// A draw by material or by the move limit. Having no legal move outranks it.
#[inline(always)]
pub(crate) fn draw_by_rule<G: Game>(position: &G) -> Option<Verdict> {
    if position.is_dead() {
        Some(Verdict::draw(Reason::DeadMaterial))
    } else {
        (position.plies_to_move_limit() <= 0).then_some(Verdict::draw(Reason::MoveLimit))
    }
}
