//! Every option: its name, who is told of it, and the value that it sets.

use std::path::PathBuf;

use liangyi_core::search::{MAX_THREADS, Technique};

use super::Options;
use super::choices::Combo;
use crate::player::{ELO_RANGE, MAX_LEVEL};

/// The kind of an option, with the way to its value.
#[derive(Clone, Copy)]
pub enum Control {
    Check(fn(&mut Options) -> &mut bool),
    Switch(Technique),
    /// The least value, the greatest, and the field.
    Spin(u32, u32, fn(&mut Options) -> &mut u32),
    Combo(fn(&mut Options) -> &mut dyn Combo),
    Path(fn(&mut Options) -> &mut PathBuf),
    EvalFile,
    BookFiles,
    SyzygyPath,
    TablePath,
    /// A search margin, by its place in `Margins::RANGES`.
    Margin(usize),
    /// A button.
    NewGame,
}

/// What a GUI needs to know to offer an option, with its default.
pub enum Form {
    Check(bool),
    Spin { usual: i64, least: i64, most: i64 },
    Combo { usual: &'static str, all: Vec<&'static str> },
    File,
    Button,
}

impl Control {
    pub fn is_path(self) -> bool {
        matches!(self.form(), Form::File)
    }

    pub fn form(self) -> Form {
        let defaults = &mut Options::default();
        match self {
            Self::Check(field) => Form::Check(*field(defaults)),
            Self::Switch(technique) => Form::Check(defaults.is_on(technique)),
            Self::Spin(least, most, field) => Form::Spin {
                usual: (*field(defaults)).into(),
                least: least.into(),
                most: most.into(),
            },
            Self::Combo(field) => {
                let combo = field(defaults);
                Form::Combo { usual: combo.name(), all: combo.names() }
            }
            Self::Path(_)
            | Self::EvalFile
            | Self::BookFiles
            | Self::SyzygyPath
            | Self::TablePath => Form::File,
            Self::Margin(index) => {
                let mut margins = <liangyi_chess::Chess as liangyi_core::Game>::MARGINS;
                let usual = margins.values_mut().nth(index).map_or(0, |value| (*value).into());
                let (least, most) =
                    liangyi_core::search::Margins::RANGES[index].1.clone().into_inner();
                Form::Spin { usual, least: least.into(), most: most.into() }
            }
            Self::NewGame => Form::Button,
        }
    }
}

/// The GUIs that an option is declared to. Any GUI may set it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    All,
    /// XBoard has a command of its own for it, or no use for it.
    UcciAndUci,
    UciAndXboard,
    Uci,
    /// UCI, unless the executable is the one for Xiangqi alone.
    UciWithChess,
    Ucci,
    Xboard,
    Nobody,
}

pub struct Declaration {
    pub audience: Audience,
    /// As UCI spells it. No name may hold `name`, `type` or `default`: one GUI cuts lines there.
    pub name: &'static str,
    pub control: Control,
}

const fn declare(audience: Audience, name: &'static str, control: Control) -> Declaration {
    Declaration { audience, name, control }
}

const HASH: Control = Control::Spin(0, 1 << 20, |o| &mut o.hash_megabytes);

pub const OPTIONS: &[Declaration] = {
    use Audience::*;
    use Control::*;
    &[
        declare(Ucci, "usemillisec", Check(|o| &mut o.interface.counts_milliseconds)),
        declare(Ucci, "batch", Check(|o| &mut o.interface.batch)),
        declare(Ucci, "debug", Check(|o| &mut o.interface.debug)),
        declare(Ucci, "hashsize", HASH),
        declare(Uci, "Hash", HASH),
        declare(Ucci, "newgame", NewGame),
        declare(Uci, "Clear Hash", NewGame),
        declare(UcciAndUci, "Threads", Spin(0, MAX_THREADS as u32, |o| &mut o.threads)),
        declare(UcciAndUci, "Ponder", Check(|o| &mut o.interface.will_ponder)),
        declare(All, "MultiPV", Spin(1, 256, |o| &mut o.lines)),
        declare(All, "Move Overhead", Spin(0, 10_000, |o| &mut o.overhead_milliseconds)),
        declare(Ucci, "resign", Check(|o| &mut o.interface.resigns)),
        declare(UciWithChess, "UCI_Variant", Combo(|o| &mut o.interface.variant)),
        declare(UciWithChess, "UCI_Chess960", Check(|o| &mut o.interface.chess960)),
        declare(All, "Rules", Combo(|o| &mut o.rule_set)),
        declare(All, "NoCaptureLimit", Spin(0, 1_000, |o| &mut o.no_capture_plies)),
        declare(UcciAndUci, "Ranks", Combo(|o| &mut o.interface.ranks)),
        declare(Ucci, "knowledge", Combo(|o| &mut o.knowledge)),
        declare(UciAndXboard, "Evaluation", Combo(|o| &mut o.judgement)),
        declare(All, "EvalFile", EvalFile),
        declare(Uci, "UCI_ShowWDL", Check(|o| &mut o.interface.shows_chances)),
        declare(Ucci, "usebook", Check(|o| &mut o.uses_book)),
        declare(UciAndXboard, "OwnBook", Check(|o| &mut o.uses_book)),
        declare(Ucci, "bookfiles", BookFiles),
        declare(UciAndXboard, "BookFile", BookFiles),
        declare(All, "BookChoice", Combo(|o| &mut o.book_choice)),
        declare(Xboard, "BookLearning", Check(|o| &mut o.book_learns)),
        declare(UciWithChess, "SyzygyPath", SyzygyPath),
        declare(UciAndXboard, "TablePath", TablePath),
        declare(Ucci, "useegtb", Check(|o| &mut o.uses_table_files)),
        declare(Ucci, "egtbpaths", TablePath),
        declare(Nobody, "BuiltInTables", Check(|o| &mut o.uses_built_in_tables)),
        declare(All, "Skill Level", Spin(0, MAX_LEVEL, |o| &mut o.level)),
        declare(UciAndXboard, "UCI_LimitStrength", Check(|o| &mut o.limits_strength)),
        declare(UciAndXboard, "UCI_Elo", Spin(ELO_RANGE.0, ELO_RANGE.1, |o| &mut o.elo)),
        declare(All, "Randomness", Combo(|o| &mut o.randomness)),
        declare(All, "Style", Combo(|o| &mut o.temperament)),
        declare(Uci, "UCI_AnalyseMode", Check(|o| &mut o.interface.is_analysing)),
        declare(All, "Pruning", Combo(|o| &mut o.pruning)),
        declare(All, "NullMove", Switch(Technique::NullMove)),
        declare(All, "NullGuard", Combo(|o| &mut o.null_move.guard)),
        declare(All, "NullReduction", Combo(|o| &mut o.null_move.reduction)),
        declare(All, "NullVerify", Combo(|o| &mut o.null_move.verification)),
        declare(Nobody, "NullPV", Check(|o| &mut o.null_move.at_pv_nodes)),
        declare(Nobody, "NullStore", Check(|o| &mut o.null_move.stores_cutoff)),
        declare(Nobody, "QuiescencePlies", Spin(0, 100, |o| &mut o.quiescence_plies)),
        declare(All, "LogFile", Path(|o| &mut o.interface.log_file)),
        declare(All, "LogLevel", Combo(|o| &mut o.interface.log_level)),
    ]
};
