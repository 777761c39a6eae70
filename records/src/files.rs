//! Reading text however it was saved, and writing so that nothing is lost.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use liangyi_core::model::Model;
use tempfile::{NamedTempFile, TempPath};
use thiserror::Error;
use walkdir::WalkDir;

use crate::Encoding;

/// A file could not be read or written.
#[derive(Debug, Error)]
#[error("cannot {verb} {}: {cause}", path.display())]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    cause: io::Error,
}

pub(crate) fn failing<'a>(
    verb: &'static str,
    path: &'a Path,
) -> impl Fn(io::Error) -> FileError + 'a {
    move |cause| FileError { verb, path: path.into(), cause }
}

/// The text of a file, or of standard input if `path` is `-`, with every line end as `\n`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().read_to_end(&mut bytes),
        false => File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.map_err(failing("read", path))?;
    Ok(decode(&bytes).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// The evaluation in a file that training wrote.
pub fn read_model(path: &Path) -> Result<Model, FileError> {
    /// More than the widest network needs, and little enough to refuse an endless file.
    const MOST_BYTES: u64 = 64 << 20;
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Model::from_bytes(&bytes).map_err(io::Error::other)
    };
    read().map_err(failing("load", path))
}

/// Text in whichever encoding it seems to be.
pub fn decode(bytes: &[u8]) -> String {
    let encoding =
        Encoding::declared(bytes).unwrap_or_else(|| Encoding::guess(bytes, Encoding::GBK));
    encoding.decode(bytes).trim_start_matches('\u{feff}').into()
}

/// The files at a path: itself, or those in and below a folder that end in one of the `extensions`.
pub fn list(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry.map_err(|error| failing("read", path)(error.into()))?.into_path();
        // macOS leaves a `._` file of its own beside each that it copies.
        let is_hidden =
            file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if has_extension(&file, extensions) && !is_hidden && !file.is_dir() {
            files.push(file);
        }
    }
    Ok(files)
}

/// Whether the name ends in one of these, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Made as any file is, and so with the usual permissions.
    tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

/// Fails if [`write_atomically`] would, so that a long run need not find out at its end.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    temporary_beside(path).map(drop).map_err(failing("write", path))
}

/// Replaces the file all at once: a reader, or a crash, finds the old contents or the new.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut replacement = Replacement::begin(path)?;
    replacement.write_all(contents.as_ref()).map_err(failing("write", path))?;
    replacement.finish()
}

/// New contents for a file, which take its place only when they are finished.
pub struct Replacement {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written to and not replaced.
    temporary: Option<TempPath>,
}

impl Replacement {
    /// Starts on the contents. A link is followed.
    pub fn begin(path: &Path) -> Result<Self, FileError> {
        let target = fs::canonicalize(path).unwrap_or(path.into());
        let open = || {
            let old = fs::metadata(&target).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Ok((File::create(&target)?, None));
            }
            let (file, temporary) = temporary_beside(&target)?.into_parts();
            old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            Ok((file, Some(temporary)))
        };
        let (file, temporary) = open().map_err(failing("write", path))?;
        Ok(Self { path: target, file: BufWriter::new(file), temporary })
    }

    /// Puts the contents in the file's place, on the disk.
    pub fn finish(self) -> Result<(), FileError> {
        let finish = || {
            let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
            let Some(temporary) = self.temporary else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            temporary.persist(&self.path)?;
            // Not every system can sync a folder, and the contents are safe without it.
            let _ = File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
            Ok(())
        };
        finish().map_err(failing("write", &self.path))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Adds to the end of a file on a new line, creating it if need be. On failure nothing is added.
pub fn append(path: &Path, contents: &str) -> Result<(), FileError> {
    let write = || {
        let mut file = OpenOptions::new().create(true).read(true).append(true).open(path)?;
        let length = file.metadata()?.len();
        let mut last = [b'\n'];
        if length > 0 {
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
        }
        let gap = if last == [b'\n'] { "" } else { "\n\n" };
        file.write_all([gap, contents].concat().as_bytes())
            .inspect_err(|_| drop(file.set_len(length)))
    };
    write().map_err(failing("write", path))
}
