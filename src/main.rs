//! The engine for both games. Under UCI, `position startpos` is chess.

fn main() -> std::process::ExitCode {
    liangyi::run(liangyi_records::GameKind::Chess)
}
