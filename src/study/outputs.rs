//! The files that a study writes.

use std::path::PathBuf;

use anyhow::Context;
use liangyi_lab::LabError;
use liangyi_records::files::FileKind;

use crate::arguments::Overwrite;
use crate::interrupt;

#[derive(clap::Args)]
pub struct Outputs {
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Also write one page with plots and diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write each plot into this folder, as SVG
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

impl Outputs {
    /// Fails now, and not after the work, if they cannot be written.
    pub fn check(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        self.html.iter().try_for_each(|path| self.overwrite.check(path, FileKind::Html, inputs))?;
        self.plots.iter().try_for_each(|folder| {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))
        })
    }

    pub fn save(
        &self,
        page: impl FnOnce() -> Result<String, LabError>,
        plots: impl FnOnce() -> Result<Vec<(String, String)>, LabError>,
        inputs: &[PathBuf],
    ) -> anyhow::Result<()> {
        if let Some(path) = &self.html {
            interrupt::save(path, page()?)?;
        }
        if let Some(folder) = &self.plots {
            for (name, svg) in plots()? {
                let path = folder.join(name);
                self.overwrite.check(&path, FileKind::Svg, inputs)?;
                interrupt::save(&path, svg)?;
            }
        }
        Ok(())
    }
}
