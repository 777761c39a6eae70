//! End to end, through the built executables.

mod analysis_guis;
mod bad_input;
mod chess_clients;
mod chinese;
mod command_line;
mod commands;
mod lag;
mod logging;
mod mates;
mod mishaps;
mod options;
mod races;
mod tables;
mod terminal;
mod xboard;
mod xiangqi_clients;
