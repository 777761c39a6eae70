//! The commands that look at a position or at the engine, and choose no move.

use liangyi_core::model::Trained;
use liangyi_core::search::Limits;
use liangyi_core::{Coordinates, Game, Notation, Prospect, Score};

use super::Controller;
use super::think::static_score;
use crate::bench::Bench;
use crate::command::GuiPosition;
use crate::event::Event;
use crate::{GameKind, Position, player, with_game};

impl Controller {
    pub(super) fn probe(&mut self, setting: Option<GuiPosition>) {
        let table = match &self.work {
            Some(work) => Some(work.table.clone()),
            None => self.ready_memory(None).map(|memory| memory.table()),
        };
        let Some((position, style)) = setting.map(|setting| self.resolve(setting)) else {
            return self.events.push(Event::Probed {
                game: GameKind::default(),
                entry: None,
                best_move: None,
            });
        };
        let (entry, best_move) = with_game!(&position, |game| {
            let entry = table.and_then(|table| table.probe(game));
            let best_move = entry.and_then(|entry| entry.best_move).filter(|&mv| game.is_legal(mv));
            (entry, best_move.map(|mv| game.write_move(mv, style)))
        });
        self.events.push(Event::Probed { game: position.game(), entry, best_move });
    }

    pub(super) fn list_book(&mut self, position: &Position) {
        let moves = player::book_moves(position, &self.options, &mut |warning| {
            self.events.push(Event::Message(warning))
        });
        let write = |mv| with_game!(&*position, |game| game.write_move(mv, Coordinates::default()));
        self.events.push(Event::BookMoves(
            moves.iter().map(|entry| (write(entry.mv), entry.weight)).collect(),
        ));
    }

    pub(super) fn show(&mut self) {
        let Some((position, style)) = self.current() else { return };
        let (diagram, fen, key) =
            with_game!(&position, |game| (game.diagram(style), game.fen(), game.key()));
        let lines = diagram.into_iter().chain([format!("Fen: {fen}"), format!("Key: {key:016X}")]);
        self.events.extend(lines.map(Event::Text));
    }

    pub(super) fn evaluate(&mut self) {
        let Some((position, _)) = self.current() else { return };
        let worth = match self.static_score(&position).prospect() {
            Prospect::Estimate(centipawns) => {
                format!("{:+.2} pawns", f64::from(centipawns) / 100.0)
            }
            _ => "lost".into(),
        };
        self.events.push(Event::Text(format!("Evaluation: {worth} for the side to move")));
    }

    pub(super) fn give_static_score(&mut self) {
        if let Some((position, _)) = self.current() {
            let score = self.static_score(&position);
            self.events.push(Event::StaticScore { game: position.game(), score });
        }
        self.events.push(Event::Result(None));
        self.result_may_be_unseen = true;
    }

    fn static_score(&mut self, position: &Position) -> Score {
        self.events.extend(self.options.model_warning(position).map(Event::Message));
        with_game!(&*position, |game| static_score(game, &self.options))
    }

    pub(super) fn perft(&mut self, depth: u8) {
        let Some((position, style)) = self.current() else {
            return self.events.push(Event::Result(None));
        };
        self.start(None, move |_, signals, tell| {
            let total = with_game!(&position, |game| {
                let mut divide = |mv, paths| {
                    tell(Event::Text(format!("{}: {paths}", game.write_move(mv, style))))
                };
                game.run_perft(depth, signals, &mut divide)
            });
            tell(match signals.is_stopped() {
                true => Event::Message("perft was stopped".into()),
                false => Event::Text(format!("Nodes searched: {total}")),
            });
            None
        });
    }

    pub(super) fn bench(&mut self, game: Option<GameKind>, depth: Option<u32>) {
        let mut bench = Bench::new(&self.options).standardised();
        (bench.game, bench.limits) = (game, depth.map(Limits::depth));
        self.events.extend(bench.warnings().map(Event::Message));
        self.start(None, move |_, signals, tell| {
            tell(
                match bench.run(signals, |fen, tally| {
                    tell(Event::Text(format!("{fen}: {} nodes", tally.nodes)))
                }) {
                    Ok(_) if signals.is_stopped() => Event::Message("bench was stopped".into()),
                    Ok(total) => Event::Text(total.to_string()),
                    Err(error) => Event::Message(error.to_string()),
                },
            );
            None
        });
    }
}
