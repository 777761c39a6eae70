//! The speed of making endgame tables, on every core, and the memory that it takes.
//!
//! ```sh
//! cargo bench --bench tables
//! ```

mod common;

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use self::common::{LIANGYI, measure};

fn main() -> Result<()> {
    for (game, name) in [("xiangqi", "KRAABBvKAABB"), ("xiangqi", "KNPvKAABB"), ("chess", "KQvKR")]
    {
        let folder = tempfile::tempdir()?;
        let mut build = Command::new(LIANGYI);
        build
            .args(["tables", "build", name, "--json", "--game", game, "--output"])
            .arg(folder.path());
        let answer: Value = serde_json::from_slice(&build.output()?.stdout)?;
        let last = answer["tables"].as_array().and_then(|tables| tables.last());
        let indices = last.and_then(|table| table["indices"].as_f64()).context("no table")?;

        // Made again alone, from the files that it leads to.
        std::fs::remove_file(folder.path().join(format!("{game}-{name}.lytb")))?;
        let (seconds, mebibytes) = measure(&mut build)?;
        println!(
            "{game} {name}: {:.1} million indices, {:.1} million a second, {:.1} bytes of memory each",
            indices / 1e6,
            indices / 1e6 / seconds,
            mebibytes * f64::from(1 << 20) / indices
        );
    }
    Ok(())
}
