//! Every option: its name, who is told of it, and the value that it sets.

use std::path::PathBuf;

use liangyi_core::search::Technique;

use super::choices::Combo;
use super::{MAX_THREADS, Options};
use crate::player::{ELO_RANGE, MAX_LEVEL};

/// The kind of an option, with the way to its value.
#[derive(Clone, Copy)]
pub(crate) enum Control {
    Check(fn(&mut Options) -> &mut bool),
    Switch(Technique),
    /// The least value, the greatest, and the field.
    Spin(u32, u32, fn(&mut Options) -> &mut u32),
    Combo(fn(&mut Options) -> &mut dyn Combo),
    Path(fn(&mut Options) -> &mut PathBuf),
    EvalFile,
    BookFiles,
    SyzygyPath,
    /// A search margin, by its place in `Margins::RANGES`.
    #[cfg(feature = "tuning")]
    Margin(usize),
    /// A button.
    NewGame,
}

/// The GUIs that an option is declared to. Any GUI may set it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    All,
    Uci,
    /// UCI, unless the executable is the one for Xiangqi alone.
    UciWithChess,
    Ucci,
    Xboard,
    Nobody,
}

pub(crate) struct Declaration {
    pub audience: Audience,
    /// As UCI spells it. No name may hold `name`, `type` or `default`: one GUI cuts lines there.
    pub name: &'static str,
    pub control: Control,
}

const fn declare(audience: Audience, name: &'static str, control: Control) -> Declaration {
    Declaration { audience, name, control }
}

const HASH: Control = Control::Spin(0, 1 << 20, |o| &mut o.hash_megabytes);

pub(crate) const OPTIONS: &[Declaration] = {
    use Audience::*;
    use Control::*;
    &[
        declare(Ucci, "usemillisec", Check(|o| &mut o.counts_milliseconds)),
        declare(Ucci, "batch", Check(|o| &mut o.batch)),
        declare(Ucci, "debug", Check(|o| &mut o.debug)),
        declare(Ucci, "hashsize", HASH),
        declare(Uci, "Hash", HASH),
        declare(Ucci, "newgame", NewGame),
        declare(Uci, "Clear Hash", NewGame),
        declare(All, "Threads", Spin(0, MAX_THREADS, |o| &mut o.threads)),
        declare(All, "Ponder", Check(|o| &mut o.will_ponder)),
        declare(All, "MultiPV", Spin(1, 256, |o| &mut o.lines)),
        declare(All, "Move Overhead", Spin(0, 10_000, |o| &mut o.overhead_milliseconds)),
        declare(Ucci, "resign", Check(|o| &mut o.resigns)),
        declare(UciWithChess, "UCI_Variant", Combo(|o| &mut o.variant)),
        declare(UciWithChess, "UCI_Chess960", Check(|o| &mut o.chess960)),
        declare(All, "Rules", Combo(|o| &mut o.rule_set)),
        declare(All, "NoCaptureLimit", Spin(0, 1_000, |o| &mut o.no_capture_plies)),
        declare(All, "Ranks", Combo(|o| &mut o.ranks)),
        declare(Ucci, "knowledge", Combo(|o| &mut o.knowledge)),
        declare(Uci, "Evaluation", Combo(|o| &mut o.judgement)),
        declare(All, "EvalFile", EvalFile),
        declare(Uci, "UCI_ShowWDL", Check(|o| &mut o.shows_chances)),
        declare(Ucci, "usebook", Check(|o| &mut o.uses_book)),
        declare(Uci, "OwnBook", Check(|o| &mut o.uses_book)),
        declare(Ucci, "bookfiles", BookFiles),
        declare(Uci, "BookFile", BookFiles),
        declare(All, "BookChoice", Combo(|o| &mut o.book_choice)),
        declare(Xboard, "BookLearning", Check(|o| &mut o.book_learns)),
        declare(UciWithChess, "SyzygyPath", SyzygyPath),
        declare(All, "Skill Level", Spin(0, MAX_LEVEL, |o| &mut o.level)),
        declare(Uci, "UCI_LimitStrength", Check(|o| &mut o.limits_strength)),
        declare(Uci, "UCI_Elo", Spin(ELO_RANGE.0, ELO_RANGE.1, |o| &mut o.elo)),
        declare(All, "Randomness", Combo(|o| &mut o.randomness)),
        declare(All, "Style", Combo(|o| &mut o.style)),
        declare(Uci, "UCI_AnalyseMode", Check(|o| &mut o.is_analysing)),
        declare(All, "Pruning", Combo(|o| &mut o.pruning)),
        declare(All, "NullMove", Switch(Technique::NullMove)),
        declare(All, "NullGuard", Combo(|o| &mut o.null_move.guard)),
        declare(All, "NullReduction", Combo(|o| &mut o.null_move.reduction)),
        declare(All, "NullVerify", Combo(|o| &mut o.null_move.verification)),
        declare(Nobody, "QuiescencePlies", Spin(0, 100, |o| &mut o.quiescence_plies)),
        declare(All, "LogFile", Path(|o| &mut o.log_file)),
        declare(All, "LogLevel", Combo(|o| &mut o.log_level)),
    ]
};
