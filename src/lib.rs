//! The command line of both executables: arguments in, printing out.

mod analyze;
mod arguments;
mod bench;
mod engine;
mod interrupt;
mod judge;
mod matches;
mod perft;
mod positions;
mod progress;
mod selfplay;
mod study;
mod suite;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use liangyi_lab::LabError;
use liangyi_records::GameKind;

/// One search that plays Xiangqi and chess.
///
/// With no command it is an engine for a GUI, and speaks UCCI or UCI on standard input and output.
#[derive(Parser)]
#[command(name = "liangyi", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Arguments,
}

#[derive(Subcommand)]
enum Command {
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
    /// Play games between two settings of this engine, or any UCCI or UCI engines
    Match(matches::Arguments),
    /// Run an experiment on the search
    #[command(subcommand)]
    Study(study::Arguments),
    /// Play quick games against itself, as data for `train`
    Selfplay(selfplay::Arguments),
    /// Fit a network, or the linear evaluation, to the games of `selfplay`
    Train(train::Arguments),
}

/// Runs the program on the process's arguments. `home_game` is the game that it is named for.
pub fn run(home_game: GameKind) -> ExitCode {
    let outcome = match engine::commands_in_arguments() {
        Some(commands) => engine::obey(commands, home_game),
        None => dispatch(Cli::parse(), home_game),
    };
    match outcome {
        Err(error) if !is_closed_output(&error) => {
            let _ = writeln!(io::stderr(), "liangyi: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn dispatch(cli: Cli, home_game: GameKind) -> anyhow::Result<()> {
    let out = &mut io::stdout();
    match cli.command {
        None => engine::run(cli.engine, home_game),
        Some(Command::Perft(arguments)) => perft::run(arguments, out),
        Some(Command::Bench(arguments)) => bench::run(arguments, out),
        Some(Command::Judge(arguments)) => judge::run(arguments, out),
        Some(Command::Suite(arguments)) => suite::run(arguments, out),
        Some(Command::Analyze(arguments)) => analyze::run(arguments, out),
        Some(Command::Match(arguments)) => matches::run(arguments, out),
        Some(Command::Study(arguments)) => study::run(arguments, out),
        Some(Command::Selfplay(arguments)) => selfplay::run(arguments, out),
        Some(Command::Train(arguments)) => train::run(arguments, out),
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
