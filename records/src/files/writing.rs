//! Writing so that nothing is lost.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::{FileError, failing, has_extension};

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The file that a path leads to, even if it is a link to one that is not there yet.
fn target_of(path: &Path) -> PathBuf {
    let dangling = || fs::read_link(path).map(|target| folder_of(path).join(target));
    fs::canonicalize(path)
        .or_else(|_| dangling())
        .ok()
        .filter(|_| !is_stream(path))
        .unwrap_or(path.into())
}

/// Whether it is a device or a pipe, which is written to and not replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir())
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Named for its target, so that whoever finds one after a kill knows what it was.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!(".{name:.40}.");
    // Made as any file is, and so with the usual permissions.
    tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".tmp")
        .make_in(folder_of(path), |path| File::create_new(path))
}

/// Whether two paths lead to one file that is there.
fn is_same(one: &Path, other: &Path) -> bool {
    one.is_file() && fs::canonicalize(one).ok() == fs::canonicalize(other).ok()
}

/// Fails if [`write_atomically`] would, or would replace one of the `inputs`, so that a long run
/// need not find out at its end.
pub fn check_output(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<(), FileError> {
    let checked = if inputs.iter().any(|input| is_same(input.as_ref(), path)) {
        Err(io::Error::other("it is also an input, which would be lost; choose another name"))
    } else if is_stream(path) {
        Ok(())
    } else {
        temporary_beside(&target_of(path)).map(drop)
    };
    checked.map_err(failing("write", path))
}

/// Fails if there is a file that games could not be added to without spoiling it or them.
pub fn check_pgn(path: &Path) -> Result<(), FileError> {
    const START_BYTES: u64 = 4096;
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
        read.map_err(failing("read", path))?;
    }
    let is_pgn = has_extension(path, &["pgn"])
        || start.starts_with(b"[Event ")
        || start.starts_with(b"[Game ");
    // UTF-16 has zeros too, and what is added is UTF-8.
    if start.is_empty() || (is_pgn && !start.contains(&0)) {
        return Ok(());
    }
    Err(failing("add games to", path)(io::Error::other(
        "it holds something else; choose another name",
    )))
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
    /// `None` for a stream.
    temporary: Option<TempPath>,
}

impl Replacement {
    /// Starts on the contents. A link is followed.
    pub fn begin(path: &Path) -> Result<Self, FileError> {
        let target = target_of(path);
        let open = || {
            if is_stream(&target) {
                return Ok((File::create(&target)?, None));
            }
            let (file, temporary) = temporary_beside(&target)?.into_parts();
            fs::metadata(&target).map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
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

/// Adds to the end of a file on a new line, creating it if need be. On failure nothing is added,
/// but a kill can leave a part.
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
