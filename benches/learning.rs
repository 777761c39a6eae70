//! The speed of self-play and of training, on every core.
//!
//! ```sh
//! cargo bench --bench learning
//! ```

mod common;

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use self::common::LIANGYI;

fn number(command: &mut Command, key: &str) -> Result<f64> {
    let answer: Value = serde_json::from_slice(&command.arg("--json").output()?.stdout)?;
    answer[key].as_f64().context("no such number")
}

fn main() -> Result<()> {
    for game in ["xiangqi", "chess"] {
        let folder = tempfile::tempdir()?;
        let liangyi = |arguments: &str| {
            let mut command = Command::new(LIANGYI);
            command.current_dir(&folder).args(arguments.split(' ')).args(["--game", game]);
            command
        };
        let playing = number(&mut liangyi("selfplay --minutes 0.3"), "positions_per_second")?;
        let training =
            number(&mut liangyi("train -o net --hidden 128 --epochs 10"), "positions_per_second")?;
        println!("{game}: self-play {:.0} million positions an hour", playing * 3600.0 / 1e6);
        println!("{game}: training {:.2} million a second", training / 1e6);
    }
    Ok(())
}
