//! The same engine for Xiangqi GUIs, many of which cannot pass an argument. Under UCI,
//! `position startpos` is Xiangqi.

fn main() -> std::process::ExitCode {
    liangyi::run(liangyi_records::GameKind::Xiangqi)
}
