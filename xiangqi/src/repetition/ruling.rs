//! A ruling on a repetition, with its reasons.

use liangyi_core::{Move, Side, Square, Verdict};

/// Who must vary from a repetition, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// The result if nobody varies.
    pub verdict: Verdict,
    /// The rule that decides.
    pub ground: Ground,
    /// The last moves of the game, oldest first: one loop, or both if they differ.
    pub moves: Vec<LabelledMove>,
}

/// The rule that decides a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// One side checks on every move, and must vary.
    OneSideChecks,
    /// Both sides check on every move.
    BothCheck,
    /// One side's moves are forbidden, and the other's are allowed.
    OneSideForbidden,
    /// Both sides' moves are allowed.
    NeitherForbidden,
    /// Both sides' moves are forbidden, and equally grave.
    BothForbidden,
    /// By the mainland rules: both are forbidden, and the side with no joint chase must vary.
    JointChase,
    /// By the Asian rules: both chase, and the side that chases a rook pinned by a horse must vary.
    PinnedRook,
}

/// A move of a loop, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledMove {
    /// The move.
    pub mv: Move,
    /// Who made it.
    pub side: Side,
    /// The gravest label that fits.
    pub label: Label,
    /// The enemy piece that the label is about, if it is about one.
    pub target: Option<Square>,
    /// The mate or the gain that it threatens: the moves that would follow a pass.
    pub line: Vec<Move>,
    /// Whether it is a chase that takes two or more pieces to gain anything (联合捉子).
    pub is_joint: bool,
}

impl LabelledMove {
    pub(super) fn new(mv: Move, side: Side, label: Label, target: Option<Square>) -> Self {
        Self { mv, side, label, target, line: Vec::new(), is_joint: false }
    }
}

/// What a move does, from the gravest down. The first three are attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Label {
    /// 将: it gives check.
    Check,
    /// 杀: it threatens mate, at once or by unbroken checks.
    MateThreat,
    /// 捉: it newly threatens to win material.
    Chase,
    /// 兑: it offers an even trade, which can be accepted without loss.
    Exchange,
    /// 献: it gives a piece away.
    Offer,
    /// 拦: it stands in a piece's way.
    Block,
    /// 跟: it attacks a piece without chasing it.
    Follow,
    /// 闲: it does none of these.
    Idle,
}

impl Label {
    /// Its character in the rule book.
    pub fn character(self) -> char {
        self.names().0
    }

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        self.names().1
    }

    /// Whether it is a check, a mate threat or a chase.
    pub fn is_attack(self) -> bool {
        matches!(self, Self::Check | Self::MateThreat | Self::Chase)
    }

    fn names(self) -> (char, &'static str) {
        match self {
            Self::Check => ('将', "check"),
            Self::MateThreat => ('杀', "mate-threat"),
            Self::Chase => ('捉', "chase"),
            Self::Exchange => ('兑', "exchange"),
            Self::Offer => ('献', "offer"),
            Self::Block => ('拦', "block"),
            Self::Follow => ('跟', "follow"),
            Self::Idle => ('闲', "idle"),
        }
    }
}
