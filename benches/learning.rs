//! The speed of self-play and of training, on every core, and the memory that training takes.
//!
//! ```sh
//! cargo bench --bench learning
//! ```

mod common;

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use self::common::{LIANGYI, measure};

/// The size that the memory is worked out for.
const MANY_POSITIONS: f64 = 1e8;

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
        let footprint = |limit: &str| -> Result<(f64, f64)> {
            let arguments = format!("train -o net --hidden 128 --epochs 2 --positions {limit}");
            Ok((
                number(&mut liangyi(&arguments), "positions")?,
                measure(&mut liangyi(&arguments))?.1,
            ))
        };
        let ((few, least), (many, most)) = (footprint("50000")?, footprint("100000000")?);
        let gibibytes = (least + (most - least) / (many - few) * MANY_POSITIONS) / 1024.0;
        println!("{game}: self-play {:.0} million positions an hour", playing * 3600.0 / 1e6);
        println!(
            "{game}: training {:.2} million a second; 100 million would take {gibibytes:.1} GiB",
            training / 1e6
        );
    }
    Ok(())
}
