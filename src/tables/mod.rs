//! `liangyi tables`

mod build;
mod names;
mod probe;

use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Make tables, and those that they lead to
    Build(build::Arguments),
    /// Give the exact result of a position, and of each of its moves
    Probe(probe::Probe),
    /// Count a table's positions, with the first side to move
    Info(probe::Info),
    /// Make a game's built-in tables again, as the one file that the program is compiled with
    Pack(build::Pack),
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    match arguments {
        Arguments::Build(arguments) => build::run(arguments, out),
        Arguments::Probe(arguments) => probe::probe(arguments, out),
        Arguments::Info(arguments) => probe::info(arguments, out),
        Arguments::Pack(arguments) => build::pack(arguments, out),
    }
}
