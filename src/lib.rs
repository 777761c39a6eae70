//! The command line of both executables: arguments in, printing out.

mod analyze;
mod annotate;
mod arguments;
mod bench;
mod book;
mod calibrate;
mod climb;
mod conditions;
mod convert;
mod engine;
mod games;
mod interrupt;
mod judge;
mod language;
mod matches;
mod moves;
mod output;
mod perft;
mod play;
mod positions;
mod progress;
mod selection;
mod selfplay;
mod solve;
mod study;
mod suite;
mod tables;
mod tournament;
mod train;
mod tune;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use liangyi_engine::words::Words;
use liangyi_lab::LabError;
use liangyi_records::GameKind;

const EXAMPLES: &str = "\
Examples:
  liangyi play --game chess --level 6
  liangyi annotate game.xqf --html game.html
  liangyi convert games/ --to pgn --notation chinese
  liangyi book build masters.pgn --output masters.book
  liangyi match self self,nullmove=off --games 20
  liangyi study null-move --html null-move.html";

/// One search that plays Xiangqi and chess.
///
/// With no command it is an engine for a GUI, and speaks UCCI, UCI or XBoard on standard input and output.
#[derive(Parser)]
#[command(name = "liangyi", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Arguments,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a run has only one")]
enum Command {
    /// Play a game in the terminal
    #[command(
        after_help = "Examples:\n  liangyi play\n  liangyi play --game chess --computer white --level 10\n  liangyi play --computer both --red-level alphabeta --black-level ordered"
    )]
    Play(play::Arguments),
    /// Review games: the mistakes, the better lines and the move that lost, at 0.2 s a move unless told otherwise
    #[command(
        after_help = "Example:\n  liangyi annotate game.pgn --movetime 1000 --html game.html"
    )]
    Annotate(annotate::Arguments),
    /// Read game records of any kind, and write PGN, XQF, DhtmlXQ, JSON lines or EPD
    #[command(
        after_help = "Examples:\n  liangyi convert games/ --notation chinese --output-encoding gbk --output all.pgn\n  liangyi convert game.pgn --output game.xqf\n  liangyi convert games/ --player anand --side black --since 2000"
    )]
    Convert(convert::Arguments),
    /// Build, probe, teach and export opening books
    #[command(
        subcommand,
        after_help = "Examples:\n  liangyi book build games.pgn --output my.book\n  liangyi book probe my.book e4 c5"
    )]
    Book(book::Arguments),
    /// Count the sequences of legal moves from a position
    Perft(perft::Arguments),
    /// Search a fixed set of positions, and report the nodes and the speed
    Bench(bench::Arguments),
    /// Say how the rules judge a game
    Judge(judge::Arguments),
    /// Score an EPD file of positions with known answers, at a second each unless told otherwise
    Suite(suite::Arguments),
    /// Give the best lines of a position or a file of them, at a second each unless told otherwise
    #[command(alias = "analyse")]
    Analyze(analyze::Arguments),
    /// Prove a forced mate, or that there is none, in 5 seconds a position at most unless told otherwise
    #[command(after_help = "Example:\n  liangyi solve problems.epd --checks --notation chinese")]
    Solve(solve::Arguments),
    /// Play games between two settings of this engine, or any UCCI or UCI engines
    Match(matches::Arguments),
    /// Play a round robin or a gauntlet, and rate the players
    #[command(
        after_help = "Example:\n  liangyi tournament self,nodes=500 self,nodes=2000 self,tc=1+0.01 --games 40"
    )]
    Tournament(tournament::Arguments),
    /// Tune margins of the search by SPSA
    #[command(
        after_help = "Example:\n  liangyi tune futility lmr_base --nodes 20000 --state tune.state"
    )]
    Tune(tune::Arguments),
    /// Run an experiment on the search
    #[command(subcommand)]
    Study(study::Arguments),
    /// Play quick games against itself, as data for `train`
    Selfplay(selfplay::Arguments),
    /// Fit a network, or the linear evaluation, to the games of `selfplay`
    Train(train::Arguments),
    /// Make the network stronger: play, train, test and keep the better, round after round
    #[command(after_help = "Example:\n  liangyi climb my-climb --game chess")]
    Climb(climb::Arguments),
    /// Fit an evaluation's chances of a win, a draw and a loss to games that it has played
    Calibrate(calibrate::Arguments),
    /// Build, probe and describe endgame tables
    #[command(
        subcommand,
        after_help = "Examples:\n  liangyi tables build KRvKAABB KBNvK --output tables\n  liangyi tables probe --tables tables --fen \"3akab2/9/4b4/9/9/9/9/9/9/R2K5 w\""
    )]
    Tables(tables::Arguments),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  source <(liangyi completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the program on the process's arguments. `home_game` is the game that it is named for.
#[doc(hidden)]
pub fn run(home_game: GameKind) -> ExitCode {
    let (outcome, words) = match engine::commands_in_arguments() {
        Some(commands) => (engine::obey(commands, home_game), Words::default()),
        None => {
            let matches = language::with_help(Cli::command()).get_matches();
            let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
            (dispatch(cli, home_game), language::words_of(&matches))
        }
    };
    match outcome {
        Err(error) if !is_closed_output(&error) => {
            progress::complain(language::describe(&error, words));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn dispatch(cli: Cli, home_game: GameKind) -> anyhow::Result<()> {
    let out = &mut io::stdout();
    let Some(command) = cli.command else { return engine::run(cli.engine, home_game) };
    interrupt::take_over()?;
    let outcome = run_command(command, out);
    liangyi_engine::tablebases::take_faults().into_iter().for_each(progress::complain);
    outcome
}

fn run_command(command: Command, out: &mut io::Stdout) -> anyhow::Result<()> {
    match command {
        Command::Play(arguments) => play::run(arguments, out),
        Command::Annotate(arguments) => annotate::run(arguments, out),
        Command::Convert(arguments) => convert::run(arguments, out),
        Command::Book(arguments) => book::run(arguments, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "liangyi", &mut script);
            Ok(out.write_all(&script)?)
        }
        Command::Perft(arguments) => perft::run(arguments, out),
        Command::Bench(arguments) => bench::run(arguments, out),
        Command::Judge(arguments) => judge::run(arguments, out),
        Command::Suite(arguments) => suite::run(arguments, out),
        Command::Analyze(arguments) => analyze::run(arguments, out),
        Command::Match(arguments) => matches::run(arguments, out),
        Command::Tournament(arguments) => tournament::run(arguments, out),
        Command::Tune(arguments) => tune::run(arguments, out),
        Command::Climb(arguments) => climb::run(arguments, out),
        Command::Calibrate(arguments) => calibrate::run(arguments, out),
        Command::Study(arguments) => study::run(arguments, out),
        Command::Selfplay(arguments) => selfplay::run(arguments, out),
        Command::Tables(arguments) => tables::run(arguments, out),
        Command::Train(arguments) => train::run(arguments, out),
        Command::Solve(arguments) => solve::run(arguments, out),
    }
}

/// Whoever was reading has seen enough, which is no failure.
fn is_closed_output(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref::<LabError>() {
        Some(LabError::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
