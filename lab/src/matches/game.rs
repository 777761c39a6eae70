//! One game of a match, with this program as its arbiter.

use std::time::{Duration, Instant};

use liangyi_core::search::Clock;
use liangyi_core::{Move, Notation, Side};
use liangyi_records::{GameRecord, Outcome, Position, Step, with_game};

use super::client::{Client, Reply};
use super::link::{Link, Silence};
use super::{Allowance, Entrant, Match, Played, Player, TimeControl, first_players_side};
use crate::{Assignment, LabError};

/// How far a clock may be overdrawn, for the sake of a busy machine.
const CLOCK_GRACE: Duration = Duration::from_millis(100);
/// A move time is a request rather than a clock, so only a far longer wait is a hang.
const MOVE_TIME_GRACE: Duration = Duration::from_secs(2);

/// How a game ended.
enum Ending {
    Fair(Outcome, String),
    /// This side loses by its own fault.
    Forfeit(Side, String),
    Interrupted,
}

impl Ending {
    fn of_silence(side: Side, silence: Silence, timeout_reason: &str) -> Self {
        match silence {
            Silence::Crashed => Self::Forfeit(side, "crash".into()),
            Silence::TimedOut => Self::Forfeit(side, timeout_reason.into()),
            Silence::Interrupted => Self::Interrupted,
        }
    }
}

/// Plays game number `index`, from 0, with freshly started engines. `None` if it was interrupted.
pub(super) fn play(
    plan: &Match,
    entrants: &[Entrant<'_>; 2],
    index: usize,
    opening: &Position,
    is_over: &dyn Fn() -> bool,
) -> Result<Option<Played>, LabError> {
    let entrants = Side::BOTH.map(|side| &entrants[usize::from(side != first_players_side(index))]);
    let link = |entrant: &Entrant<'_>| match &entrant.options {
        Some(options) => Ok(Link::to_self(options.clone())?),
        None => Link::to_program(&entrant.player.command),
    };
    let links = [link(entrants[0])?, link(entrants[1])?];
    let players = entrants.map(|entrant| entrant.player);
    let allowances = players.map(|player| plan.allowance(player));

    let (mut record, mut warnings) = (GameRecord::new(opening.clone()), Vec::new());
    let ending = with_game!(&*opening, |start| {
        match Arbiter::set(plan, players, links, start, allowances, is_over) {
            Ok(arbiter) => {
                warnings.extend(arbiter.warnings());
                arbiter.play_out(&mut record)
            }
            Err(ending) => ending,
        }
    });
    let (outcome, reason, is_forfeit) = match ending {
        Ending::Fair(outcome, reason) => (outcome, reason, false),
        Ending::Forfeit(loser, reason) => (Outcome::Win(!loser), reason, true),
        Ending::Interrupted => return Ok(None),
    };
    let today = time::OffsetDateTime::now_utc().date().to_string().replace('-', ".");
    let clocks =
        allowances.map(|it| it.time_control.map_or("-".into(), |control| control.to_string()));
    // PGN has no way to give each side a clock of its own.
    let clock = if clocks[0] == clocks[1] { clocks[0].clone() } else { "?".into() };
    let tags = [
        ("Event", "Liangyi match".into()),
        ("Date", today),
        ("Round", (index + 1).to_string()),
        ("White", players[0].to_string()),
        ("Black", players[1].to_string()),
        ("TimeControl", clock),
        ("Termination", reason.clone()),
    ];
    (record.outcome, record.tags) =
        (outcome, tags.map(|(name, value)| (name.into(), value)).into());
    Ok(Some(Played { number: index + 1, record, reason, is_forfeit, warnings }))
}

/// What is set for both players, which reaches an outside engine only if it has such an option.
fn wishes(plan: &Match) -> Vec<Assignment> {
    let usual = [("usebook", false), ("OwnBook", false), ("Ponder", plan.ponder)];
    let mut wishes: Vec<Assignment> =
        usual.map(|(name, is_on)| Assignment::new(name, is_on)).into();
    for assignment in &plan.setup.assignments {
        wishes.push(assignment.clone());
        for (name, under_ucci) in [("hash", "hashsize"), ("tablepath", "egtbpaths")] {
            if assignment.name.eq_ignore_ascii_case(name) {
                wishes.push(Assignment::new(under_ucci, &assignment.value));
            }
        }
    }
    wishes
}

/// A game in progress. Arrays are by side.
struct Arbiter<'a, G> {
    plan: &'a Match,
    players: [&'a Player; 2],
    clients: Vec<Client<'a>>,
    start: &'a G,
    position: G,
    moves: Vec<Move>,
    allowances: [Allowance; 2],
    clocks: [Option<Clock>; 2],
    /// The move that each side is pondering on.
    guesses: [Option<Move>; 2],
}

impl<'a, G: Notation> Arbiter<'a, G> {
    fn set(
        plan: &'a Match,
        players: [&'a Player; 2],
        links: [Link; 2],
        start: &'a G,
        allowances: [Allowance; 2],
        is_over: &'a dyn Fn() -> bool,
    ) -> Result<Self, Ending> {
        let mut clients = Vec::new();
        for ((side, player), link) in Side::BOTH.into_iter().zip(players).zip(links) {
            // This engine has its options already.
            let (wishes, demands) = match player.is_self() {
                true => (Vec::new(), &[][..]),
                false => (wishes(plan), &player.assignments[..]),
            };
            let greeted = Client::greet(link, player, start, &wishes, demands, is_over);
            clients.push(greeted.map_err(|silence| Ending::of_silence(side, silence, "hang"))?);
        }
        let clocks = allowances.map(|allowance| allowance.time_control.map(TimeControl::clock));
        Ok(Self {
            plan,
            players,
            clients,
            start,
            position: start.clone(),
            moves: Vec::new(),
            allowances,
            clocks,
            guesses: [None; 2],
        })
    }

    /// An engine ignores a mistyped option in silence, and the match then measures nothing.
    fn warnings(&self) -> impl Iterator<Item = String> {
        self.players.iter().zip(&self.clients).flat_map(|(player, client)| {
            let warn =
                move |name| format!("{player} declares no option '{name}', and may ignore it");
            client.undeclared.iter().map(warn)
        })
    }

    fn play_out(mut self, record: &mut GameRecord) -> Ending {
        let mut scores: Vec<Option<i32>> = Vec::new();
        loop {
            if let Some(verdict) = self.position.verdict() {
                return Ending::Fair(
                    verdict.winner.map_or(Outcome::Draw, Outcome::Win),
                    verdict.reason.to_string(),
                );
            }
            if let Some((outcome, reason)) = self.plan.adjudication.rule(&scores) {
                return Ending::Fair(outcome, reason.into());
            }
            let side = self.position.side_to_move();
            let (mv, reply) = match self.request_move(side) {
                Ok(answer) => answer,
                Err(ending) => return ending,
            };
            self.position.make(mv);
            self.moves.push(mv);
            scores.push(reply.score.map(|score| score * i32::from(side.forward())));
            let mut step = Step::new(mv);
            step.comment = reply.remark;
            record.moves.push(step);
            if let Some(guess) = reply.ponder.filter(|_| self.plan.ponder) {
                self.start_pondering(side, &guess);
            }
        }
    }

    fn request_move(&mut self, side: Side) -> Result<(Move, Reply), Ending> {
        let client = &self.clients[side.index()];
        let guess = self.guesses[side.index()].take();
        let is_hit = guess.is_some() && guess.as_ref() == self.moves.last();
        if guess.is_some() && !is_hit {
            client.abandon().map_err(|silence| Ending::of_silence(side, silence, "hang"))?;
        }
        if is_hit {
            client.ponder_hit();
        } else {
            client.set_position(self.start, &self.moves);
            self.go(side, false);
        }

        let started = Instant::now();
        let deadline = self.time_allowed(side).and_then(|time| started.checked_add(time));
        let timeout_reason = if self.clocks[side.index()].is_some() { "time" } else { "hang" };
        let reply = client
            .await_reply(deadline)
            .map_err(|silence| Ending::of_silence(side, silence, timeout_reason))?;
        let control = self.allowances[side.index()].time_control;
        if let Some((control, clock)) = control.zip(self.clocks[side.index()].as_mut()) {
            *clock = control.after_move(*clock, reply.time.saturating_duration_since(started));
        }
        if reply.resigns {
            return Err(Ending::Fair(Outcome::Win(!side), "resignation".into()));
        }
        let text = reply.mv.as_deref().unwrap_or("(none)");
        let illegal = |_| {
            Ending::Forfeit(side, format!("illegal move {:.16}", text.escape_default().to_string()))
        };
        Ok((self.position.parse_move(text, client.style).map_err(illegal)?, reply))
    }

    /// An opponent that has no clock is said to have one like the side's own.
    fn go(&self, side: Side, ponder: bool) {
        let clocks =
            self.clocks[side.index()].map(|own| self.clocks.map(|clock| clock.unwrap_or(own)));
        self.clients[side.index()].go(side, self.allowances[side.index()].limits, clocks, ponder);
    }

    /// How long a move may take before its side loses.
    fn time_allowed(&self, side: Side) -> Option<Duration> {
        if let Some(clock) = self.clocks[side.index()] {
            return Some(clock.remaining + CLOCK_GRACE);
        }
        // Ample for a slow engine: 20,000 nodes a second, or twice the time for each ply past 8.
        let limits = self.allowances[side.index()].limits;
        let by_nodes = limits.nodes.map(|nodes| Duration::from_secs(10 + nodes / 20_000));
        let by_depth =
            limits.depth.map(|depth| Duration::from_secs(10 << depth.saturating_sub(8).min(10)));
        let by_time = limits.move_time.map(|time| time.saturating_add(MOVE_TIME_GRACE));
        let allowed =
            self.plan.timeout.or([by_nodes, by_depth, by_time].into_iter().flatten().min());
        allowed.filter(|_| !self.players[side.index()].is_self())
    }

    fn start_pondering(&mut self, side: Side, guess: &str) {
        let client = &self.clients[side.index()];
        let Ok(guess) = self.position.parse_move(guess, client.style) else { return };
        let mut after = self.position.clone();
        after.make(guess);
        if after.verdict().is_none() {
            client.set_position(self.start, &[&self.moves[..], &[guess]].concat());
            self.go(side, true);
            self.guesses[side.index()] = Some(guess);
        }
    }
}
