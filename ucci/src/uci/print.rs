//! From an event to lines.

use std::fmt::Write;

use liangyi_core::search::{Bound, Entry, Report};
use liangyi_core::{Prospect, Score};

use super::{Dialect, Protocol};
use crate::GameKind;
use crate::event::{Decision, Event, Gesture, Variation};
use crate::options::{Audience, Control, Form, OPTIONS, simplify};
use crate::wording::{forfeit_score, plain, signed};

/// UCCI's mate. GUIs take anything within 100 of it for a mate, and the next 100 for a forfeit.
const UCCI_MATE: i32 = 10_000;
const UCCI_FORFEIT: i32 = 9_899;
const UCCI_MOST: i32 = 5_000;

impl Dialect {
    /// The lines that tell of an event.
    pub(super) fn lines_for(&self, event: Event) -> Vec<String> {
        let is_ucci = self.protocol == Protocol::Ucci;
        let line = match event {
            Event::Introduction => return self.introduction(),
            Event::Thought { game, report, lines } => return self.thought(game, &report, &lines),
            Event::Pong => "readyok".into(),
            Event::Message(text) | Event::Warning(text) => {
                format!("info {} {}", if is_ucci { "message" } else { "string" }, plain(&text))
            }
            Event::Text(text) => text,
            Event::Opening(fen) => format!("info string genfens {fen}"),
            Event::Examining { mv, .. } if is_ucci => format!("info currmove {mv}"),
            Event::Examining { depth, mv, number } => {
                format!("info depth {depth} currmove {mv} currmovenumber {number}")
            }
            Event::StaticScore { game, score } => {
                format!("info depth 0 score {}", self.score(game, score))
            }
            Event::Result(Some(decision)) => self.decision(decision),
            Event::Result(None) | Event::NothingToStop if is_ucci => "nobestmove".into(),
            Event::Result(None) => "bestmove (none)".into(),
            Event::Probed { game, entry, best_move } => probed(game, entry, best_move),
            Event::Farewell if is_ucci => "bye".into(),
            Event::NothingToStop | Event::Farewell | Event::BookMoves(_) => return Vec::new(),
        };
        vec![line]
    }

    fn introduction(&self) -> Vec<String> {
        let is_ucci = self.protocol == Protocol::Ucci;
        let mut lines = vec![
            format!("id name Liangyi {}", env!("CARGO_PKG_VERSION")),
            "id author the Liangyi authors".into(),
        ];
        for option in OPTIONS {
            let is_declared = match option.audience {
                Audience::All | Audience::UcciAndUci => true,
                Audience::Uci | Audience::UciAndXboard => !is_ucci,
                Audience::UciWithChess => self.has_variants(),
                Audience::Ucci => is_ucci,
                Audience::Xboard | Audience::Nobody => false,
            };
            if is_declared {
                let name =
                    if is_ucci { simplify(option.name) } else { format!("name {}", option.name) };
                lines.push(format!("option {name} type {}", describe(option.control)));
            }
        }
        #[cfg(feature = "tuning")]
        if !is_ucci {
            lines.extend((0..).zip(liangyi_core::search::Margins::RANGES).map(
                |(index, (name, _))| {
                    format!("option name {name} type {}", describe(Control::Margin(index)))
                },
            ));
        }
        lines.push(if is_ucci { "ucciok" } else { "uciok" }.into());
        lines
    }

    fn thought(&self, game: GameKind, report: &Report, variations: &[Variation]) -> Vec<String> {
        let is_uci = self.protocol == Protocol::Uci;
        let Report { depth, selective_depth, nodes, .. } = report;
        let (speed, time) = (report.nodes_per_second(), report.elapsed.as_millis());
        let hash =
            if is_uci { format!(" hashfull {}", report.hash_permille) } else { String::new() };
        let hits = match report.tablebase_hits {
            0 => String::new(),
            hits => format!(" tbhits {hits}"),
        };
        let lines = report.lines.iter().zip(variations).zip(1..).map(|((line, variation), number)| {
            let bound = if line.is_lower_bound && is_uci { " lowerbound" } else { "" };
            let (score, moves) = (self.score(game, line.score), variation.moves.join(" "));
            let chances = variation.chances.filter(|_| is_uci).map_or(String::new(), |chances| {
                let [win, draw, loss] = chances.permille();
                format!(" wdl {win} {draw} {loss}")
            });
            format!(
                "info depth {depth} seldepth {selective_depth} multipv {number} score {score}{bound}{chances} \
                 nodes {nodes} nps {speed} time {time}{hash}{hits} pv {moves}"
            )
        });
        lines.collect()
    }

    fn score(&self, game: GameKind, score: Score) -> String {
        match self.protocol {
            Protocol::Ucci => ucci_score(game, score).to_string(),
            Protocol::Uci => match score.prospect() {
                Prospect::Mate { winning, plies } => {
                    format!("mate {}", signed(winning, plies.div_ceil(2) as i32))
                }
                Prospect::Forfeit { winning, plies } => {
                    format!("cp {}", forfeit_score(winning, plies))
                }
                Prospect::Estimate(centipawns) => format!("cp {centipawns}"),
            },
        }
    }

    fn decision(&self, Decision { best_move, ponder_move, gesture }: Decision) -> String {
        let ponder = ponder_move.map_or(String::new(), |mv| format!(" ponder {mv}"));
        let gesture = match gesture.filter(|_| self.protocol == Protocol::Ucci) {
            Some(Gesture::Draw) => " draw",
            Some(Gesture::Resign) => " resign",
            None => "",
        };
        format!("bestmove {best_move}{ponder}{gesture}")
    }
}

/// An option's type, default and range. The default comes first: one adapter loses it otherwise.
fn describe(control: Control) -> String {
    match control.form() {
        Form::Check(is_on) => format!("check default {is_on}"),
        Form::Spin { usual, least, most } => format!("spin default {usual} min {least} max {most}"),
        Form::Combo { usual, all } => format!("combo default {usual} var {}", all.join(" var ")),
        Form::File => "string default <empty>".into(),
        Form::Button => "button".into(),
    }
}

/// UCCI counts a minor piece as 100.
fn ucci_score(game: GameKind, score: Score) -> i32 {
    let minor_piece = if game == GameKind::Xiangqi { 400 } else { 320 };
    match score.prospect() {
        Prospect::Mate { winning, plies } => signed(winning, UCCI_MATE - plies.min(99) as i32),
        Prospect::Forfeit { winning, plies } => {
            signed(winning, UCCI_FORFEIT - plies.min(98) as i32)
        }
        Prospect::Estimate(centipawns) => {
            (centipawns * 100 / minor_piece).clamp(-UCCI_MOST, UCCI_MOST)
        }
    }
}

fn probed(game: GameKind, entry: Option<Entry>, best_move: Option<String>) -> String {
    let mut line = best_move.map_or("pophash".into(), |mv| format!("pophash bestmove {mv}"));
    for (name, opposite) in [("lowerbound", Bound::Upper), ("upperbound", Bound::Lower)] {
        if let Some(entry) = entry.filter(|entry| entry.bound != opposite) {
            let _ = write!(line, " {name} {} depth {}", ucci_score(game, entry.score), entry.depth);
        }
    }
    line
}
