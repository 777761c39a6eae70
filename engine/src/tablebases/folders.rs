//! Our own tables as files in folders.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use liangyi_chess::Chess;
use liangyi_core::tablebase::{Header, Material, Source, Storage, TableFault};
use liangyi_records::files::{self, FileError};
use liangyi_xiangqi::Xiangqi;
use thiserror::Error;

use super::Shared;
use crate::Playable;

const EXTENSION: &str = "lytb";
/// The most memory that each game's unpacked blocks take.
const CACHE_MEGABYTES: usize = 64;

/// Why tables cannot be used or made.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("there is no folder {}", .0.display())]
    NoFolder(PathBuf),
    #[error("there are no endgame tables (.{EXTENSION}) in {}; `liangyi tables build` makes them", .0.display())]
    Empty(PathBuf),
    #[error(
        "there is no table {0}; `liangyi tables build` makes tables, and --tables names their folder"
    )]
    Missing(String),
    #[error("{name}: {fault}")]
    Table { name: String, fault: TableFault },
    #[error("{name} needs about {needed} MiB of memory, and --memory allows {allowed}")]
    TooLarge { name: String, needed: u64, allowed: u64 },
}

/// It is opened for each read, so that any number of tables take no handles.
pub(super) struct TableFile(pub PathBuf);

impl TableFile {
    pub fn of<G: Playable>(folder: &Path, material: Material) -> Self {
        Self(folder.join(material.title::<G>()).with_extension(EXTENSION))
    }

    pub fn verified<G: Playable>(&self, material: Material) -> Result<Header, TableFault> {
        let header = Header::read(self, &material.title::<G>())?;
        header.verify(self).map(|()| header)
    }
}

impl Storage for TableFile {
    fn name(&self) -> String {
        self.0.display().to_string()
    }

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let (mut file, mut bytes) = (File::open(&self.0)?, Vec::new());
        file.seek(SeekFrom::Start(range.start))?;
        let length = file.take(range.end - range.start).read_to_end(&mut bytes)?;
        (length as u64 == range.end - range.start)
            .then_some(bytes.into())
            .ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}

/// The tables in some folders. Opening them reads only their names.
pub struct TableFiles {
    paths: Vec<PathBuf>,
    pub(super) xiangqi: Shared<Xiangqi>,
    pub(super) chess: Shared<Chess>,
}

impl TableFiles {
    /// `list` has `;` between folders, or what the system's `PATH` has.
    pub fn open(list: &OsStr) -> Result<Self, TableError> {
        let mut paths = Vec::new();
        for folder in folders(list) {
            if !folder.is_dir() {
                return Err(TableError::NoFolder(folder));
            }
            paths.extend(files::list(&folder, &[EXTENSION])?);
        }
        paths.retain(|path| material_of::<Xiangqi>(path).or(material_of::<Chess>(path)).is_some());
        if paths.is_empty() {
            return Err(TableError::Empty(list.into()));
        }
        Ok(Self { xiangqi: collect(&paths), chess: collect(&paths), paths })
    }

    pub fn count(&self) -> usize {
        self.paths.len()
    }

    /// The header of a material's table, once all of the file has been checked.
    pub fn header<G: Playable>(&self, material: Material) -> Result<Header, TableError> {
        let material = material.oriented::<G>();
        let path = self.paths.iter().find(|path| material_of::<G>(path) == Some(material));
        let file =
            TableFile(path.ok_or_else(|| TableError::Missing(material.title::<G>()))?.clone());
        file.verified::<G>(material).map_err(|fault| TableError::Table { name: file.name(), fault })
    }
}

fn folders(list: &OsStr) -> Vec<PathBuf> {
    let parts = crate::player::book_paths(Path::new(list)).into_iter();
    parts
        .flat_map(
            |part| if part.is_dir() { vec![part] } else { std::env::split_paths(&part).collect() },
        )
        .collect()
}

fn material_of<G: Playable>(path: &Path) -> Option<Material> {
    let (game, name) = path.file_stem()?.to_str()?.split_once('-')?;
    let material =
        Material::parse::<G>(name).ok().filter(|_| game.eq_ignore_ascii_case(G::NAME))?;
    Some(material.oriented::<G>())
}

fn collect<G: Playable>(paths: &[PathBuf]) -> Shared<G> {
    let source = |path: &PathBuf| {
        Some((material_of::<G>(path)?, Arc::new(TableFile(path.clone())) as Source))
    };
    G::tablebase(paths.iter().filter_map(source).collect(), CACHE_MEGABYTES)
}

impl PartialEq for TableFiles {
    fn eq(&self, other: &Self) -> bool {
        self.paths == other.paths
    }
}

impl fmt::Debug for TableFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.paths).finish()
    }
}
