//! From a line to a command.

use liangyi_records::ParseError;

use super::{Dialect, Protocol, go, position, setoption};
use crate::command::{Command, Genfens, Urgency};
use crate::input::Line;
use crate::wording::line_too_long;
use crate::{GameKind, Options};

/// The first word of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Hello(Protocol),
    IsReady,
    Debug,
    SetOption,
    NewGame,
    Position,
    /// `fen` or `startpos` with no `position` before it.
    BarePosition,
    BanMoves,
    Go,
    PonderHit,
    Stop,
    Probe,
    Show,
    Eval,
    Bench,
    Genfens,
    Quit,
    /// It needs no answer.
    Ignored,
}

fn verb(line: &Line) -> Option<Verb> {
    Some(match line.first_word().as_slice() {
        b"ucci" => Verb::Hello(Protocol::Ucci),
        b"uci" => Verb::Hello(Protocol::Uci),
        b"isready" => Verb::IsReady,
        b"debug" => Verb::Debug,
        b"setoption" => Verb::SetOption,
        b"newgame" | b"ucinewgame" | b"uccinewgame" => Verb::NewGame,
        b"position" => Verb::Position,
        b"fen" | b"startpos" => Verb::BarePosition,
        b"banmoves" => Verb::BanMoves,
        b"go" => Verb::Go,
        b"ponderhit" => Verb::PonderHit,
        b"stop" => Verb::Stop,
        b"probe" => Verb::Probe,
        b"d" => Verb::Show,
        b"eval" => Verb::Eval,
        b"bench" => Verb::Bench,
        b"genfens" => Verb::Genfens,
        b"quit" => Verb::Quit,
        b"register" | [b'#', ..] => Verb::Ignored,
        _ => return None,
    })
}

/// Known from the first word alone: the rest of a line may mean something else by its turn.
pub(super) fn urgency(line: &Line) -> Urgency {
    match verb(line) {
        None | Some(Verb::IsReady | Verb::Probe | Verb::Debug | Verb::Ignored) => Urgency::Aside,
        Some(Verb::PonderHit) => Urgency::PonderHit,
        Some(Verb::Stop) => Urgency::Stop,
        Some(Verb::Quit) => Urgency::Quit,
        Some(_) => Urgency::InTurn,
    }
}

impl Dialect {
    /// The command on a line. What is wrong with the line is added to `complaints`.
    pub(super) fn command_on(
        &mut self,
        line: &Line,
        options: &Options,
        complaints: &mut Vec<String>,
    ) -> Option<Command> {
        let text = String::from_utf8_lossy(&line.bytes);
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        let (first, arguments) = words.split_first()?;
        let verb = verb(line);
        if line.is_cut {
            complaints.push(line_too_long());
            return match verb? {
                Verb::Position | Verb::BarePosition => Some(Command::SetPosition(None)),
                Verb::Go => Some(Command::Go(Box::default())),
                _ => None,
            };
        }
        let Some(verb) = verb else {
            complaints.push(format!("unknown command '{first}'"));
            return None;
        };
        let has = |word: &str| arguments.iter().any(|argument| argument.eq_ignore_ascii_case(word));
        let mut read_position = |words: &[&str], is_bare: bool| {
            let read = position::parse(self, words, is_bare, options);
            read.map_err(|reason| complaints.push(format!("bad position: {reason}"))).ok()
        };
        Some(match verb {
            Verb::Hello(protocol) => {
                self.protocol = protocol;
                Command::Introduce
            }
            Verb::IsReady => Command::Ping,
            Verb::Debug => Command::SetOption {
                name: "debug".into(),
                value: arguments.first().unwrap_or(&"on").into(),
            },
            Verb::SetOption => setoption::parse(&line.bytes, complaints)?,
            Verb::NewGame => Command::NewGame,
            Verb::Position => Command::SetPosition(read_position(arguments, false)),
            Verb::BarePosition => Command::SetPosition(read_position(&words, true)),
            Verb::Probe => Command::Probe(read_position(arguments, false)),
            Verb::BanMoves => Command::Ban(arguments.iter().map(|&text| text.into()).collect()),
            Verb::Go => go::parse(
                arguments,
                self.protocol,
                options.interface.counts_milliseconds,
                complaints,
            ),
            Verb::PonderHit => Command::PonderHit { draw_offered: has("draw") },
            Verb::Stop => Command::Stop,
            Verb::Show => Command::Show,
            Verb::Eval => Command::Evaluate,
            Verb::Bench => {
                parse_bench(arguments).map_err(|reason| complaints.push(reason.to_string())).ok()?
            }
            Verb::Genfens => parse_genfens(arguments, self.start_game(options))
                .map_err(|reason| complaints.push(reason.into()))
                .ok()?,
            Verb::Quit => Command::Quit,
            Verb::Ignored => return None,
        })
    }
}

/// `bench [GAME] [DEPTH]`
fn parse_bench(arguments: &[&str]) -> Result<Command, ParseError> {
    let (mut game, mut depth): (Option<GameKind>, Option<u32>) = (None, None);
    for argument in arguments {
        match argument.parse() {
            Ok(number) => depth = Some(number),
            Err(_) => game = Some(argument.parse()?),
        }
    }
    Ok(Command::Bench { game, depth })
}

/// `genfens N seed S book None|PATH`. Whatever a tester adds after that is of no use here.
fn parse_genfens(arguments: &[&str], game: GameKind) -> Result<Command, &'static str> {
    const USAGE: &str = "expected: genfens N seed S book None|PATH";
    let after = |keyword: &str| {
        arguments.iter().skip_while(|word| !word.eq_ignore_ascii_case(keyword)).nth(1)
    };
    let count = arguments.first().and_then(|count| count.parse().ok()).ok_or(USAGE)?;
    let seed = after("seed").map_or(Ok(0), |seed| seed.parse().map_err(|_| USAGE))?;
    let book = after("book").filter(|path| !path.eq_ignore_ascii_case("none")).map(Into::into);
    Ok(Command::Genfens(Genfens { game, count, seed, book }))
}
