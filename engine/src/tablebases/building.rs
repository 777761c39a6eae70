//! Making tables, each after those that it leads to.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use liangyi_core::tablebase::{
    Material, Precision, Source, Storage, TableFault, Work, index_count, memory_needed,
};
use liangyi_records::files::{self, FileKind};
use web_time::Instant;

use super::TableError;
use super::folders::TableFile;
use crate::Playable;

/// For the blocks of the tables that the one being made leads to.
const CACHE_MEGABYTES: usize = 12;

/// A run that makes tables in a folder. Those that are there and sound are kept.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub folder: &'a Path,
    /// The most memory that one table may take.
    pub megabytes: u64,
    /// Replace a file with a table's name even if it holds something else.
    pub force: bool,
    pub work: Work<'a>,
}

/// A table that is in the folder now.
pub struct Built {
    pub name: String,
    pub indices: u64,
    pub bytes: u64,
    /// `None` if it was there already.
    pub time: Option<Duration>,
}

/// News of a build.
pub enum Step<'a> {
    /// Work on a table begins, after so many indices of so many in all.
    Begins {
        name: &'a str,
        done: u64,
        total: u64,
    },
    Ends(Built),
}

impl Build<'_> {
    /// Makes these materials' tables and all that they lead to, unless one would be too large.
    pub fn run<G: Playable>(
        self,
        wanted: &[Material],
        tell: &mut dyn FnMut(Step<'_>),
    ) -> Result<(), TableError> {
        // The wanted ones are the largest, and what they lead to can be slow even to list.
        wanted.iter().try_for_each(|material| self.check_size::<G>(material.oriented::<G>()))?;
        let order = Material::closure::<G>(wanted);
        order.iter().try_for_each(|&material| self.check_size::<G>(material))?;
        let sizes: Vec<u64> =
            order.iter().map(|&material| index_count::<G>(material) as u64).collect();
        let (mut sources, mut done, total) =
            (Vec::<(Material, Source)>::new(), 0, sizes.iter().sum());
        for (material, indices) in order.into_iter().zip(sizes) {
            let (name, file) = (material.name::<G>(), TableFile::of::<G>(self.folder, material));
            tell(Step::Begins { name: &name, done, total });
            let (bytes, time) = match file.verified::<G>(material) {
                Ok(header) if header.precision == Precision::EXACT => (header.bytes, None),
                Err(fault @ TableFault::Version(_)) if !self.force => {
                    return Err(TableError::Table { name: file.name(), fault });
                }
                _ => self
                    .make::<G>(material, &sources, &file.0)
                    .map(|(bytes, time)| (bytes, Some(time)))?,
            };
            sources.push((material, Arc::new(file)));
            done += indices;
            tell(Step::Ends(Built { name, indices, bytes, time }));
        }
        Ok(())
    }

    fn check_size<G: Playable>(self, material: Material) -> Result<(), TableError> {
        let needed = (memory_needed::<G>(material) as u64 >> 20) + CACHE_MEGABYTES as u64;
        match needed > self.megabytes {
            true => Err(TableError::TooLarge {
                name: material.name::<G>(),
                needed,
                allowed: self.megabytes,
            }),
            false => Ok(()),
        }
    }

    fn make<G: Playable>(
        self,
        material: Material,
        sources: &[(Material, Source)],
        path: &Path,
    ) -> Result<(u64, Duration), TableError> {
        files::check_output(
            path,
            (!self.force).then_some(FileKind::EndgameTable),
            &[] as &[&Path],
        )?;
        let started = Instant::now();
        let (bytes, _) = generate::<G>(material, sources, None, self.work)?;
        files::write_atomically(path, &bytes)?;
        Ok((bytes.len() as u64, started.elapsed()))
    }
}

fn generate<G: Playable>(
    material: Material,
    sources: &[(Material, Source)],
    small: Option<Precision>,
    work: Work<'_>,
) -> Result<(Vec<u8>, Option<Vec<u8>>), TableError> {
    let generated = G::tablebase(sources.to_vec(), CACHE_MEGABYTES).generate(material, small, work);
    generated.map_err(|fault| TableError::Table { name: material.name::<G>(), fault })
}

/// A game's built-in tables, made afresh. `progress` is told of the tables done and of all.
pub fn pack<G: Playable>(
    work: Work<'_>,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Vec<u8>, TableError> {
    let order = Material::closure::<G>(&G::built_in_materials());
    let (mut sources, mut pack) = (Vec::<(Material, Source)>::new(), Vec::new());
    for &material in &order {
        progress(sources.len(), order.len());
        let (exact, small) =
            generate::<G>(material, &sources, Some(G::built_in_precision(material)), work)?;
        sources.push((material, Arc::new(exact)));
        pack.extend(small.into_iter().flatten());
    }
    Ok(pack)
}
