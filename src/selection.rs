//! The flags that choose among the games that a command reads.

use anyhow::{Context, ensure};
use liangyi_core::Side;
use liangyi_engine::say;
use liangyi_engine::words::Words;
use liangyi_records::filter::{Filter, Fit, Period};
use liangyi_records::{GameRecord, Position};

use crate::games::Reading;
use crate::{interrupt, progress};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colour {
    #[value(aliases = ["红", "红方"])]
    Red,
    White,
    #[value(aliases = ["黑", "黑方"])]
    Black,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub struct Choosing {
    /// Only this player's games: any part of the name, in any letter case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Only those in which that player had this side
    #[arg(long, requires = "player", ignore_case = true)]
    side: Option<Colour>,

    /// Only games of this year, month or day, or later: 1998, 1998-03 or 1998-03-29
    #[arg(long, value_name = "DATE")]
    since: Option<Period>,

    /// Only games of this year, month or day, or earlier
    #[arg(long, value_name = "DATE")]
    until: Option<Period>,

    /// Only games whose main line has this position
    #[arg(long, value_name = "FEN")]
    reaching: Option<String>,
}

/// A filter, and a count of what it has made of the games.
pub struct Selection {
    pub filter: Filter,
    words: Words,
    seen: usize,
    taken: usize,
    undated: usize,
}

impl Selection {
    pub fn new(choosing: &Choosing, reading: &Reading) -> anyhow::Result<Self> {
        let Choosing { player, side, since, until, reaching } = choosing;
        let (game, words) = (reading.game, reading.lang.words());
        ensure!(player.as_ref().is_none_or(|name| !name.trim().is_empty()), "--player has no name");
        ensure!(
            since.zip(*until).is_none_or(|(since, until)| !since.is_after(until)),
            "--since is later than --until"
        );
        let position = |fen: &String| Position::from_fen(fen, game.unwrap_or_default());
        let mut filter = Filter::default();
        (filter.player, filter.since, filter.until) = (player.clone(), *since, *until);
        filter.side = side.map(|colour| match colour {
            Colour::Red | Colour::White => Side::First,
            Colour::Black => Side::Second,
        });
        filter.reaching =
            reaching.as_ref().map(position).transpose().context("bad FEN in --reaching")?;
        Ok(Self { filter, words, seen: 0, taken: 0, undated: 0 })
    }

    pub fn takes(&mut self, record: &GameRecord) -> bool {
        let fit = self.filter.fit(record);
        self.seen += 1;
        self.taken += usize::from(fit == Fit::Yes);
        self.undated += usize::from(fit == Fit::Undated);
        fit == Fit::Yes
    }

    /// Tells of the games that could not be judged, and fails if every game was left out.
    pub fn finish(self) -> anyhow::Result<()> {
        if self.undated > 0 {
            progress::complain(say!(self.words, "undated", count = self.undated));
        }
        ensure!(
            self.taken > 0 || self.seen == 0 || interrupt::has_come(),
            say!(self.words, "none-fits", count = self.seen)
        );
        Ok(())
    }
}
