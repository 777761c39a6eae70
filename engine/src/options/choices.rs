//! The options that are a choice among words.

use liangyi_core::search::{Guard, Reduction, Technique, Techniques, Verification};
use liangyi_xiangqi::RuleSet;
use log::LevelFilter;

use crate::GameKind;
use crate::player::BookChoice;

/// How far the search may depart from searching every move in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    None,
    Small,
    Medium,
    Large,
}

impl Pruning {
    pub fn forbidden(self) -> Techniques {
        match self {
            Self::Large => Techniques::NONE,
            Self::Medium => Techniques::FORWARD_PRUNING,
            Self::Small => Self::Medium.forbidden().plus(Techniques::REDUCTIONS),
            Self::None => Self::Small.forbidden().with(Technique::NullMove, true),
        }
    }
}

/// What judges a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    /// The network, or whatever `EvalFile` loaded.
    Network,
    Linear,
    /// The linear evaluation before any fitting.
    Unfitted,
}

/// UCCI's word for the choice between the linear evaluation and the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Knowledge {
    None,
    Large,
}

/// How far from the best a move may be and still be played, for variety.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Randomness {
    None,
    Small,
    Medium,
    Large,
}

impl Randomness {
    /// In hundredths of a pawn.
    pub fn spread(self) -> i32 {
        [0, 15, 40, 100][self as usize]
    }
}

/// How a draw is felt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Temperament {
    Solid,
    Normal,
    Risky,
}

impl Temperament {
    pub fn contempt(self) -> i32 {
        [-30, 0, 60][self as usize]
    }
}

/// How the ranks of Xiangqi are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranks {
    /// As the GUI seems to.
    Auto,
    FromZero,
    FromOne,
}

impl Ranks {
    /// Whether ranks count from one, if the user has decided.
    pub fn forced(self) -> Option<bool> {
        (self != Self::Auto).then_some(self == Self::FromOne)
    }
}

/// A value that is one of a few words.
pub trait Combo {
    fn names(&self) -> Vec<&'static str>;
    fn name(&self) -> &'static str;
    /// Takes the value of this name, if there is one.
    fn choose(&mut self, name: &str) -> Option<()>;
}

macro_rules! combos {
    ($($type:ty { $($name:literal $(| $alias:literal)* => $value:expr),+ })+) => {$(
        impl Combo for $type {
            fn names(&self) -> Vec<&'static str> {
                vec![$($name),+]
            }

            fn name(&self) -> &'static str {
                [$(($name, $value)),+].iter().find(|(_, value)| value == self).map_or("", |choice| choice.0)
            }

            fn choose(&mut self, name: &str) -> Option<()> {
                *self = match name.to_ascii_lowercase().as_str() {
                    $($name $(| $alias)* => $value,)+
                    _ => return None,
                };
                Some(())
            }
        }
    )+};
}

combos! {
    GameKind { "chess" | "standard" | "normal" => Self::Chess, "xiangqi" => Self::Xiangqi }
    RuleSet { "asian" | "wxf" => Self::Asian, "computer" => Self::Computer, "cxa" => Self::Cxa }
    Ranks { "auto" => Self::Auto, "0-9" => Self::FromZero, "1-10" => Self::FromOne }
    Pruning { "none" => Self::None, "small" => Self::Small, "medium" => Self::Medium, "large" => Self::Large }
    Judgement { "network" | "nnue" => Self::Network, "linear" => Self::Linear, "unfitted" => Self::Unfitted }
    Knowledge { "none" => Self::None, "large" | "medium" | "small" => Self::Large }
    Randomness { "none" => Self::None, "small" | "tiny" => Self::Small, "medium" => Self::Medium, "large" | "huge" => Self::Large }
    Temperament { "solid" => Self::Solid, "normal" => Self::Normal, "risky" => Self::Risky }
    BookChoice { "best" => Self::Best, "weighted" => Self::Weighted, "random" => Self::Random, "worst" => Self::Worst }
    Guard { "none" | "off" => Self::None, "material" => Self::Material, "eval" | "evaluation" => Self::Evaluation }
    Reduction {
        "r1" | "1" => Self::Fixed(1),
        "r2" | "2" => Self::Fixed(2),
        "r3" | "3" => Self::Fixed(3),
        "r4" | "4" => Self::Fixed(4),
        "adaptive" => Self::Adaptive,
        "dynamic" => Self::Dynamic
    }
    Verification { "none" | "off" => Self::None, "verified" => Self::Verified, "double" => Self::Double, "deep" => Self::Deep }
    LevelFilter { "off" => Self::Off, "warn" | "error" => Self::Warn, "info" => Self::Info, "debug" | "trace" => Self::Debug }
}
