//! Reading text however it was saved, and writing so that nothing is lost.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use liangyi_core::model::Model;
use tempfile::NamedTempFile;
use thiserror::Error;

/// A file could not be read or written.
#[derive(Debug, Error)]
#[error("cannot {verb} {}: {cause}", path.display())]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    cause: io::Error,
}

fn failing<'a>(verb: &'static str, path: &'a Path) -> impl Fn(io::Error) -> FileError + 'a {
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

/// UTF-16 shows by its mark or its zeros. What is not UTF-8 is taken for GBK or Western.
fn decode(bytes: &[u8]) -> String {
    // GBK would also take an accented letter and the letter after it for a character.
    let high_runs =
        bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()).filter(|run| !run[0].is_ascii());
    let is_chinese =
        || 2 * high_runs.clone().filter(|run| run.len() > 1).count() > high_runs.clone().count();
    let encoding = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ if is_chinese() => GBK,
        _ => WINDOWS_1252,
    };
    // A byte order mark overrules the guess.
    encoding.decode(bytes).0.into_owned()
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Made as any file is, and so with the usual permissions.
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Fails if [`write_atomically`] would, so that a long run need not find out at its end.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    temporary_beside(path).map(drop).map_err(failing("write", path))
}

/// Replaces the file all at once: a reader, or a crash, finds the old contents or the new.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let contents = contents.as_ref();
    let write = || {
        // A link is followed, and a device written to, instead of being replaced.
        let path = &fs::canonicalize(path).unwrap_or(path.into());
        if path.exists() && !path.is_file() {
            return fs::write(path, contents);
        }
        let mut file = temporary_beside(path)?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(failing("write", path))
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
