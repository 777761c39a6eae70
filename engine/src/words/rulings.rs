//! Why a repetition in Xiangqi is judged as it is.

use liangyi_core::{Coordinates, Game, Notation, Side, Square, Verdict};
use liangyi_records::Position;
use liangyi_records::notation::Style;
use liangyi_xiangqi::{Ground, Label, LabelledMove, RuleSet, Xiangqi};
use serde::Serialize;

use super::Words;
use crate::say;

/// A repetition's ruling in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The ruling.
    #[serde(skip)]
    pub verdict: Verdict,
    /// The moves of the loop, which are the game's last.
    pub moves: Vec<ExplainedMove>,
    /// Why the ruling follows from their labels.
    pub ground: String,
}

/// A move of a loop.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExplainedMove {
    /// The move in coordinates.
    #[serde(rename = "move")]
    pub coordinates: String,
    /// The same in the notation that was asked for.
    pub written: String,
    /// Who makes it.
    pub side: String,
    /// One of 将杀捉兑献拦跟闲.
    pub label: char,
    /// The label for programs, such as `mate-threat`.
    pub key: &'static str,
    /// The label in the language.
    pub name: String,
    /// What the move does to earn it.
    pub why: String,
}

impl Explanation {
    /// A line for each move, and one for the ground.
    pub fn lines(&self) -> Vec<String> {
        let widest = |text: fn(&ExplainedMove) -> &String| {
            self.moves.iter().map(|it| text(it).chars().count()).max().unwrap_or(0)
        };
        let (sides, names) = (widest(|it| &it.side), widest(|it| &it.name));
        let line = |ExplainedMove { side, written, name, why, .. }: &ExplainedMove| {
            format!("{side:sides$}  {written}  {name:names$}  {why}")
        };
        self.moves.iter().map(line).chain([self.ground.clone()]).collect()
    }
}

impl Words {
    /// Explains the ruling on a position of Xiangqi that stands for the third time.
    pub fn explain(self, position: &Position, style: Style) -> Option<Explanation> {
        let end = position.of::<Xiangqi>()?;
        let (ruling, mut game) = (end.explain_repetition()?, end.clone());
        ruling.moves.iter().for_each(|_| game.unmake());
        let moves = ruling.moves.iter().map(|it| self.explain_move(&mut game, it, style)).collect();
        let id = match ruling.ground {
            Ground::OneSideChecks => "ground-one-checks",
            Ground::BothCheck => "ground-both-check",
            Ground::OneSideForbidden => "ground-one-forbidden",
            Ground::BothForbidden => "ground-both-forbidden",
            Ground::JointChase => "ground-joint-chase",
            Ground::PinnedRook => "ground-pinned-rook",
            _ => "ground-neither-forbidden",
        };
        let winner = ruling.verdict.winner.unwrap_or(Side::First);
        let rules = match end.rules().set {
            RuleSet::Cxa => "cxa",
            RuleSet::Computer => "computer",
            _ => "asian",
        };
        let (winner, loser) = (self.side(winner), self.side(!winner));
        let why = say!(self, id, winner = winner, loser = loser, rules = rules);
        let ground = say!(self, "ground", rules = rules, why = why);
        Some(Explanation { verdict: ruling.verdict, moves, ground })
    }

    /// Also makes the move.
    fn explain_move(
        self,
        game: &mut Xiangqi,
        labelled: &LabelledMove,
        style: Style,
    ) -> ExplainedMove {
        let write = |game: &Xiangqi, moves| {
            Position::Xiangqi(game.clone().into()).write_line(moves, style).join(" ")
        };
        let LabelledMove { mv, side, label, .. } = *labelled;
        let (coordinates, written) = (
            game.write_move(mv, Coordinates::default()),
            write(game, std::slice::from_ref(&labelled.mv)),
        );
        game.make(mv);
        let target = labelled.target.map(|square| self.piece_on(game, square)).unwrap_or_default();
        let is_joint = label == Label::Chase && labelled.is_joint;
        let id = format!("why-{}", if is_joint { "joint-chase" } else { label.key() });
        let mut why = say!(self, id, target = target);
        if !labelled.line.is_empty() {
            game.pass();
            why = say!(self, "why-with-line", why = why, line = write(game, &labelled.line));
            game.unmake();
        }
        ExplainedMove {
            coordinates,
            written,
            side: self.side(side),
            label: label.character(),
            key: label.key(),
            name: say!(self, format!("label-{}", label.key())),
            why,
        }
    }

    /// `the cannon on a5`, `黑方1路炮`
    fn piece_on(self, game: &Xiangqi, square: Square) -> String {
        let Some(piece) = game.mailbox()[square] else { return String::new() };
        let (side, name) = (piece.side(), Xiangqi::PIECES[piece.kind().index()].1);
        let numerals = if side == Side::First {
            "九八七六五四三二一"
        } else {
            "１２３４５６７８９"
        };
        say!(
            self,
            "piece-on",
            side = self.side(side),
            piece = self.piece(side, name),
            square = square.name(Xiangqi::FIRST_RANK),
            file = String::from_iter(numerals.chars().nth(square.file().into()))
        )
    }
}
