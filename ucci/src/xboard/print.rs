//! From an event to lines.

use liangyi_core::{Prospect, Score};

use super::{Purpose, Xboard};
use crate::event::{Decision, Event, Gesture};
use crate::options::{Audience, Form, OPTIONS};
use crate::wording::{forfeit_score, plain, signed};

const MATE: i32 = 100_000;

const FEATURES: &str = "variants=\"normal,xiangqi\" setboard=1 usermove=1 playother=1 ping=1 memory=1 \
    smp=1 egt=\"syzygy\" colors=0 sigint=0 sigterm=0 nps=0 analyze=1 debug=1";

impl Xboard {
    pub(super) fn lines_for(&mut self, event: Event) -> Vec<String> {
        match event {
            Event::Introduction => introduction(),
            Event::Text(text) => vec![text],
            Event::Message(text) => vec![format!("# {}", plain(&text))],
            Event::Warning(text) => vec![format!("telluser {}", plain(&text))],
            Event::Thought { report, lines, .. } => {
                self.status = (report.elapsed.as_millis() / 10, report.nodes, report.depth);
                self.best_so_far = lines.first().and_then(|line| line.moves.first().cloned());
                let (time, nodes, depth) = self.status;
                let is_shown = self.purpose == Some(Purpose::Analysis)
                    || (self.purpose == Some(Purpose::Move) && self.shows_thinking);
                let shown = report.lines.iter().zip(lines).filter(|_| is_shown);
                shown
                    .map(|(line, text)| {
                        format!(
                            "{depth} {} {time} {nodes} {}",
                            score(line.score),
                            text.moves.join(" ")
                        )
                    })
                    .collect()
            }
            // The list is indented, and ends at a blank line.
            Event::BookMoves(moves) if moves.is_empty() => {
                vec![" no book moves".into(), String::new()]
            }
            Event::BookMoves(moves) => moves
                .iter()
                .map(|(mv, weight)| format!(" {mv} {weight}"))
                .chain([String::new()])
                .collect(),
            Event::Result(decision) => match (self.purpose.take(), decision) {
                (Some(Purpose::Move), Some(decision)) => self.play(decision).unwrap_or_default(),
                (Some(Purpose::Hint), Some(decision)) => {
                    vec![format!("Hint: {}", decision.best_move)]
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn play(
        &mut self,
        Decision { best_move, ponder_move, gesture }: Decision,
    ) -> Option<Vec<String>> {
        let game = self.game.as_mut()?;
        self.control.count_move(self.turn_started.elapsed(), game.own_moves() + 1);
        game.make(game.read(&best_move)?);
        let ending = game.ending();
        self.guess = ponder_move.and_then(|text| game.read(&text)).filter(|_| ending.is_none());
        // An offer is accepted, and a draw by the rules claimed, by an offer just before the move.
        let is_offered = std::mem::take(&mut self.is_draw_offered);
        let draws = (is_offered && gesture == Some(Gesture::Draw))
            || ending.as_ref().is_some_and(|claim| claim.starts_with("1/2"));
        Some(
            [draws.then(|| "offer draw".into()), Some(format!("move {best_move}")), ending]
                .into_iter()
                .flatten()
                .collect(),
        )
    }
}

fn score(score: Score) -> i32 {
    match score.prospect() {
        Prospect::Mate { winning, plies } => signed(winning, MATE + plies.div_ceil(2) as i32),
        Prospect::Forfeit { winning, plies } => forfeit_score(winning, plies),
        Prospect::Estimate(centipawns) => centipawns,
    }
}

fn introduction() -> Vec<String> {
    let declared = OPTIONS.iter().filter(|option| {
        matches!(option.audience, Audience::All | Audience::UciAndXboard | Audience::Xboard)
    });
    let options = declared.map(|option| {
        let control = match option.control.form() {
            Form::Check(is_on) => format!("-check {}", u8::from(is_on)),
            Form::Spin { usual, least, most } => format!("-spin {usual} {least} {most}"),
            Form::Combo { usual, all } => {
                let mark = |name: &str| format!("{}{name}", if name == usual { "*" } else { "" });
                format!(
                    "-combo {}",
                    all.into_iter().map(mark).collect::<Vec<String>>().join(" /// ")
                )
            }
            Form::File => "-file ".into(),
            Form::Button => "-button".into(),
        };
        // python-chess takes the first word for the name.
        format!("feature option=\"{} {control}\"", option.name.replace(' ', ""))
    });
    let first =
        format!("feature done=0 myname=\"Liangyi {}\" {FEATURES}", env!("CARGO_PKG_VERSION"));
    [first].into_iter().chain(options).chain(["feature done=1".into()]).collect()
}
