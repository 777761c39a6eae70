//! `liangyi judge`

use std::ffi::OsString;
use std::io::Write;

use liangyi_core::{Game, Notation, Side, Verdict};
use liangyi_engine::words::{Explanation, Words};
use liangyi_engine::{Options, say};
use liangyi_records::notation::Style;
use liangyi_records::{GameRecord, Position, Step, with_game};
use serde_json::{Value, json};

use crate::arguments::Start;
use crate::games::{Games, Reception};
use crate::language::Lang;
use crate::moves;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// How repetitions in Xiangqi are judged; cxa is mainland China's rules
    #[arg(long, default_value = "asian", value_parser = ["asian", "computer", "cxa"], ignore_case = true)]
    rules: String,
    /// The plies without a capture that draw in Xiangqi [default: 100 by the Asian rules, and 120 by the others]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u16).range(1..=1000))]
    no_capture_limit: Option<u16>,
    /// Label each move of a repetition in Xiangqi, and say why
    #[arg(long)]
    explain: bool,
    /// How that writes moves, as for `convert` [default: wxf, or chinese in Chinese]
    #[arg(long, requires = "explain")]
    notation: Option<Style>,
    #[command(flatten)]
    lang: Lang,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    /// The moves, in any notation: h2e2, C2.5, e7e8q or Nf3. Or a game record, or - for standard input
    #[arg(value_name = "MOVE|FILE")]
    given: Vec<OsString>,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (language, mut options) = (arguments.lang.language(), Options::default());
    options.set("rules", &arguments.rules)?;
    options.set("nocapturelimit", arguments.no_capture_limit.unwrap_or(0).to_string())?;
    let (mut games, mut rulings) =
        (Games::of(arguments.start.game, &arguments.lang), Vec::<Value>::new());
    let mut judge = |record: GameRecord| {
        let words = Words::new(language, record.start.game());
        let style = arguments.explain.then(|| arguments.notation.unwrap_or(words.style()));
        let ruling = Ruling::on(&record, &options, words, style);
        match arguments.json {
            true => rulings.push(ruling.to_json()),
            false => writeln!(out, "{}", ruling.describe())?,
        }
        Ok(Reception::Taken)
    };
    match moves::file_among(&arguments.given, &arguments.start, language)? {
        Some(path) => games.read(path, judge)?,
        None => drop(judge(moves::game(&arguments.given, &arguments.start, language)?)?),
    }
    match &rulings[..] {
        [] => {}
        [one] => writeln!(out, "{one}")?,
        several => writeln!(out, "{}", json!({ "games": several }))?,
    }
    games.finish()
}

/// How a game stands at its first ending, or else after its last move.
struct Ruling {
    position: Position,
    verdict: Option<Verdict>,
    ply: usize,
    plies: usize,
    words: Words,
    /// If one was asked for, the explanation or that there is no repetition.
    explanation: Option<Option<Explanation>>,
}

impl Ruling {
    /// With a `style`, a repetition is explained in it.
    fn on(record: &GameRecord, options: &Options, words: Words, style: Option<Style>) -> Self {
        let mut position = options.ruled(&record.start);
        let (verdict, ply) = with_game!(&mut position, |game| play_to_ending(game, &record.moves));
        let explanation = style.map(|style| match verdict {
            Some(_) => words.explain(&position, style),
            None => words.explain(&repeated(&position, &record.moves), style),
        });
        Self { position, verdict, ply, plies: record.moves.len(), words, explanation }
    }

    fn side_name(&self, side: Side) -> &'static str {
        fn name_in<G: Notation>(_: &G, side: Side) -> &'static str {
            G::SIDE_NAMES[side.index()]
        }
        with_game!(&self.position, |game| name_in(game, side))
    }

    /// The word for scripts, which is never translated.
    fn result(&self, verdict: Option<Verdict>) -> String {
        match verdict.map(|verdict| verdict.winner) {
            None => "ongoing".into(),
            Some(None) => "draw".into(),
            Some(Some(winner)) => format!("{}-wins", self.side_name(winner)),
        }
    }

    fn reason(&self, words: Words) -> String {
        let mover = with_game!(&self.position, |game| game.side_to_move());
        match self.verdict {
            Some(it) => {
                say!(
                    words,
                    "judge-ended",
                    reason = words.reason(it.reason),
                    verdict = words.verdict(it)
                )
            }
            None => say!(words, "judge-ongoing", side = words.side(mover).to_lowercase()),
        }
    }

    fn describe(&self) -> String {
        let Self { words, ply, plies, .. } = *self;
        let mut reason = self.reason(words);
        if ply < plies {
            reason = say!(words, "judge-earlier", reason = reason, ply = ply, plies = plies);
        }
        let mut lines = vec![format!("{} {reason}", self.result(self.verdict))];
        match &self.explanation {
            Some(Some(explanation)) => {
                let verdict = words.verdict(explanation.verdict);
                let forecast = say!(words, "judge-if-repeated", verdict = verdict);
                lines.extend(self.verdict.is_none().then_some(forecast));
                lines.extend(explanation.lines());
            }
            Some(None) => lines.push(say!(words, "judge-no-loop")),
            None => {}
        }
        lines.join("\n  ")
    }

    fn to_json(&self) -> Value {
        let reason = self.reason(Words::new(Default::default(), self.words.game()));
        let mut value =
            json!({ "verdict": self.result(self.verdict), "reason": reason, "ply": self.ply });
        if let Some(explanation) = &self.explanation {
            value["labels"] =
                explanation.iter().flat_map(|it| &it.moves).map(|it| json!(it.label)).collect();
            if let Some(explanation) = explanation {
                (value["loop"], value["ground"]) =
                    (json!(explanation.moves), json!(explanation.ground));
                if self.verdict.is_none() {
                    value["if_repeated"] = self.result(Some(explanation.verdict)).into();
                }
            }
        }
        value
    }
}

/// Plays up to the first ending, and gives it with the plies before it.
fn play_to_ending(position: &mut impl Game, steps: &[Step]) -> (Option<Verdict>, usize) {
    for (ply, step) in steps.iter().enumerate() {
        if let Some(verdict) = position.verdict() {
            return (Some(verdict), ply);
        }
        step.play(position);
    }
    (position.verdict(), steps.len())
}

/// The position after going once more round the loop that the `steps` have just closed, if they have.
fn repeated(end: &Position, steps: &[Step]) -> Position {
    let mut position = end.clone();
    with_game!(&mut position, |game| {
        let mut earlier = game.clone();
        let start = (0..steps.len()).rfind(|_| {
            earlier.unmake();
            earlier.key() == game.key()
        });
        steps[start.unwrap_or(steps.len())..].iter().for_each(|step| step.play(game));
    });
    position
}
