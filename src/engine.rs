//! No command: the engine, on standard input and output.

use std::io::{self, Write};
use std::path::PathBuf;

use liangyi_records::GameKind;
use liangyi_ucci::Engine;
use liangyi_ucci::logging::{self, LevelFilter};

#[derive(clap::Args)]
pub struct Arguments {
    /// Append each line in and out to this file, with its time
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// How much to log: off, warn, info, or debug for the decisions about time too
    #[arg(long, value_name = "LEVEL", default_value_t = logging::DEFAULT_LEVEL)]
    log_level: LevelFilter,
    /// What `position startpos` means under UCI: xiangqi or chess [default: by the executable's name]
    #[arg(long)]
    game: Option<GameKind>,
}

pub fn run(arguments: Arguments, home_game: GameKind) -> anyhow::Result<()> {
    logging::set_level(arguments.log_level);
    if let Some(Err(error)) = arguments.log.as_deref().map(logging::open) {
        // The game matters more than its log.
        let _ = writeln!(io::stderr(), "liangyi: {error}");
    }
    Ok(Engine::new(arguments.game.unwrap_or(home_game)).serve(io::stdin(), io::stdout())?)
}

/// OpenBench gives `genfens` and then `quit` as arguments, each a line of the protocol.
pub fn commands_in_arguments() -> Option<String> {
    let lines: Vec<String> =
        std::env::args_os().skip(1).map(|line| line.to_string_lossy().into()).collect();
    lines.first()?.starts_with("genfens ").then(|| lines.join("\n"))
}

pub fn obey(commands: String, home_game: GameKind) -> anyhow::Result<()> {
    Ok(Engine::new(home_game).strict().serve(io::Cursor::new(commands), io::stdout())?)
}
