//! End to end, through the built executables.

mod bad_input;
mod chess_clients;
mod command_line;
mod commands;
mod logging;
mod mates;
mod mishaps;
mod options;
mod races;
mod terminal;
mod xboard;
mod xiangqi_clients;
