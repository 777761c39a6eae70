//! The points on which Xiangqi's rule books differ.

/// How repetitions are judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleSet {
    /// The rules of the World Xiangqi Federation, and the Asian rules that they grew from.
    #[default]
    Asian,
    /// The simpler rules of engine tournaments: a cycle with an occasional check is always a draw.
    Computer,
    /// The rules of mainland China (2020), which also forbid mate threats and mixtures of attacks.
    #[doc(alias("Chinese", "mainland"))]
    Cxa,
}

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// How repetitions are judged.
    pub set: RuleSet,
    /// The plies without a capture that draw; `None` is the rule set's own 100 or 120.
    pub no_capture_plies: Option<u16>,
}

impl Rules {
    /// A rule set with its own no-capture limit.
    pub fn new(set: RuleSet) -> Self {
        Self { set, no_capture_plies: None }
    }

    #[inline(always)]
    pub(crate) fn no_capture_limit(self) -> u16 {
        self.no_capture_plies.unwrap_or(match self.set {
            RuleSet::Asian => 100,
            RuleSet::Computer | RuleSet::Cxa => 120,
        })
    }
}
