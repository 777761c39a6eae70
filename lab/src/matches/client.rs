//! The GUI's side of UCI and UCCI.

use std::time::{Duration, Instant};

use liangyi_core::search::{Clock, Limits};
use liangyi_core::{Coordinates, Move, Notation, Side};
use liangyi_records::GameKind;

use super::link::{Link, Silence};
use super::player::{Player, Protocol};
use crate::Assignment;

/// How long an engine gets for anything but a move.
const PATIENCE: Duration = Duration::from_secs(10);
/// A mate as a score, above any threshold of adjudication.
const MATE_SCORE: i32 = 1_000_000;

/// An engine's answer to `go`.
pub(super) struct Reply {
    /// The move, unless it says that it has none.
    pub mv: Option<String>,
    pub ponder: Option<String>,
    pub resigns: bool,
    /// Its last score, in hundredths of a pawn.
    pub score: Option<i32>,
    /// That score and its depth, for a comment.
    pub remark: String,
    pub time: Instant,
}

pub(super) struct Client<'a> {
    link: Link,
    protocol: Protocol,
    /// How the engine writes moves.
    pub style: Coordinates,
    /// Whether a UCCI engine has declared that it can.
    counts_milliseconds: bool,
    /// The names of the options that it was sent although it does not declare them.
    pub undeclared: Vec<String>,
    is_over: &'a dyn Fn() -> bool,
}

impl<'a> Client<'a> {
    /// Gets an engine ready for a game from `start`. Of the `wishes` it is sent those that it
    /// declares, and of the `demands` all.
    pub fn greet<G: Notation>(
        link: Link,
        player: &Player,
        start: &G,
        wishes: &[Assignment],
        demands: &[Assignment],
        is_over: &'a dyn Fn() -> bool,
    ) -> Result<Self, Silence> {
        let mut client = Self {
            link,
            protocol: player.protocol,
            style: Coordinates::default(),
            counts_milliseconds: false,
            undeclared: Vec::new(),
            is_over,
        };
        let is_uci = player.protocol == Protocol::Uci;
        let hello = if is_uci { "uci" } else { "ucci" };
        let declarations = client.ask(hello, &format!("{hello}ok"))?;
        let declaration = |name: &str| {
            let starts = ["option ", "option name "]
                .map(|start| format!("{start}{} type ", name.to_ascii_lowercase()));
            declarations.iter().find(|line| starts.iter().any(|start| line.starts_with(start)))
        };

        // An engine that offers Xiangqi as a variant of chess numbers its ranks from one.
        let is_variant = G::NAME == GameKind::Xiangqi.name()
            && is_uci
            && declaration("UCI_Variant").is_some_and(|line| line.contains(" xiangqi"));
        (client.style.ranks_from_one, client.style.king_takes_rook) =
            (is_variant, !start.is_orthodox());
        client.counts_milliseconds = declaration("usemillisec").is_some();
        let names = demands.iter().map(|demand| demand.name.clone());
        client.undeclared = names.filter(|name| declaration(name).is_none()).collect();
        let mut usual = vec![Assignment::new("usemillisec", true)];
        usual.extend(is_variant.then(|| Assignment::new("UCI_Variant", "xiangqi")));
        usual.extend(client.style.king_takes_rook.then(|| Assignment::new("UCI_Chess960", true)));

        for Assignment { name, value, .. } in usual
            .iter()
            .chain(wishes)
            .filter(|wish| declaration(&wish.name).is_some())
            .chain(demands)
        {
            client.link.send(if is_uci {
                format!("setoption name {name} value {value}")
            } else {
                format!("setoption {} {value}", name.to_lowercase())
            });
        }
        client.link.send(if is_uci { "ucinewgame" } else { "setoption newgame" });
        client.ask("isready", "readyok")?;
        Ok(client)
    }

    /// The options that are declared, in lower case, between a `question` and its `answer`.
    fn ask(&self, question: &str, answer: &str) -> Result<Vec<String>, Silence> {
        self.link.send(question);
        let (deadline, mut declarations) = (Instant::now() + PATIENCE, Vec::new());
        loop {
            let line = self.link.receive(Some(deadline), self.is_over)?.1.to_ascii_lowercase();
            if line == answer {
                return Ok(declarations);
            }
            declarations.extend(
                Some(line).filter(|line| line.starts_with("option ") && declarations.len() < 1_000),
            );
        }
    }

    /// Sets up the position after `moves`. What came before the last capture cannot matter, and
    /// UCCI engines expect not to be told of it.
    pub fn set_position<G: Notation>(&self, start: &G, moves: &[Move]) {
        let (mut position, mut fen, mut since) = (start.clone(), start.fen(), Vec::<String>::new());
        for &mv in moves {
            since.push(position.write_move(mv, self.style));
            let captures = position.gain(mv) > 0;
            position.make(mv);
            if captures {
                (fen, since) = (position.fen(), Vec::new());
            }
        }
        self.link.send(if since.is_empty() {
            format!("position fen {fen}")
        } else {
            format!("position fen {fen} moves {}", since.join(" "))
        });
    }

    /// Starts a search for `side`.
    pub fn go(&self, side: Side, limits: Limits, clocks: Option<[Clock; 2]>, ponder: bool) {
        let is_uci = self.protocol == Protocol::Uci;
        let units = |time: Duration| {
            if is_uci || self.counts_milliseconds {
                time.as_millis()
            } else {
                time.as_secs().into()
            }
        };
        let mut words: Vec<String> = vec![if ponder { "go ponder" } else { "go" }.into()];
        words.extend(limits.depth.map(|depth| format!("depth {depth}")));
        words.extend(limits.nodes.map(|nodes| format!("nodes {nodes}")));
        // UCCI has no word for a move time but its clock.
        words.extend(limits.move_time.filter(|_| is_uci || clocks.is_none()).map(|time| {
            if is_uci {
                format!("movetime {}", units(time))
            } else {
                format!("time {} movestogo 1", units(time).max(1))
            }
        }));
        if let Some(clocks) = clocks {
            let owners = if is_uci {
                [(Side::First, "w"), (Side::Second, "b")]
            } else {
                [(side, ""), (!side, "opp")]
            };
            for (owner, prefix) in owners {
                let clock = clocks[owner.index()];
                words.push(format!("{prefix}time {}", units(clock.remaining).max(1)));
                words.push(match clock.moves_to_go {
                    _ if is_uci => format!("{prefix}inc {}", units(clock.increment)),
                    Some(moves) => format!("{prefix}movestogo {moves}"),
                    None => format!("{prefix}increment {}", units(clock.increment)),
                });
            }
            words.extend(
                clocks[side.index()]
                    .moves_to_go
                    .filter(|_| is_uci)
                    .map(|moves| format!("movestogo {moves}")),
            );
        }
        self.link.send(words.join(" "));
    }

    pub fn ponder_hit(&self) {
        self.link.send("ponderhit");
    }

    /// Stops a search, and throws its result away.
    pub fn abandon(&self) -> Result<(), Silence> {
        self.link.send("stop");
        self.await_reply(Some(Instant::now() + PATIENCE)).map(drop)
    }

    pub fn await_reply(&self, deadline: Option<Instant>) -> Result<Reply, Silence> {
        let (mut score, mut remark) = (None, String::new());
        loop {
            let (time, line) = self.link.receive(deadline, self.is_over)?;
            let words: Vec<&str> = line.split_whitespace().collect();
            let after = |key: &str| words.iter().skip_while(|word| **word != key).nth(1).copied();
            match words[..] {
                ["bestmove" | "nobestmove", ..] => {
                    let mv = after("bestmove")
                        .filter(|text| !["(none)", "0000"].contains(text))
                        .map(String::from);
                    return Ok(Reply {
                        mv,
                        ponder: after("ponder").map(String::from),
                        resigns: words.contains(&"resign"),
                        score,
                        remark,
                        time,
                    });
                }
                ["info", kind, ..]
                    if kind != "string"
                        && kind != "message"
                        && after("multipv").is_none_or(|line| line == "1") =>
                {
                    let number = |key: &str| after(key)?.parse::<i16>().ok().map(i32::from);
                    // UCCI's bare score counts a horse as 100.
                    let centipawns = number("cp").or(number("score").map(|score| 4 * score));
                    let depth = number("depth").unwrap_or(0);
                    if let Some(centipawns) = centipawns {
                        (score, remark) = (
                            Some(centipawns),
                            format!("{:+.2}/{depth}", f64::from(centipawns) / 100.0),
                        );
                    } else if let Some(moves) = number("mate") {
                        (score, remark) = (
                            Some(if moves > 0 { MATE_SCORE } else { -MATE_SCORE }),
                            format!("#{moves}/{depth}"),
                        );
                    }
                }
                _ => {}
            }
        }
    }
}
