//! Reading text however it was saved, and writing so that nothing is lost.

mod kind;
mod writing;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use liangyi_core::model::Model;
use thiserror::Error;
use walkdir::WalkDir;

#[doc(hidden)]
pub use self::kind::FileKind;
#[doc(hidden)]
pub use self::writing::{
    Replacement, append, check_appendable, check_output, discard_unfinished, partial_path,
    write_atomically,
};
#[doc(hidden)]
pub use crate::encoding::without_byte_order_mark;
use crate::{Encoding, encoding};

/// The most that a file may take if it has to be read whole.
const MAX_WHOLE_BYTES: u64 = 256 << 20;

/// A file could not be read or written.
#[derive(Debug, Error)]
#[error("cannot {verb} {}: {cause}", path.display())]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What kind of failure it was.
    pub fn kind(&self) -> io::ErrorKind {
        self.cause.kind()
    }

    /// What could not be done, and why.
    #[doc(hidden)]
    pub fn parts(&self) -> (&'static str, &io::Error) {
        (self.verb, &self.cause)
    }
}

pub(crate) fn failing<'a>(
    verb: &'static str,
    path: &'a Path,
) -> impl Fn(io::Error) -> FileError + 'a {
    move |cause| FileError { verb, path: path.into(), cause }
}

/// The text of a file, or of standard input if `path` is `-`, with every line end as `\n`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let read = match path == Path::new("-") {
        true => read_whole(io::stdin()),
        false => File::open(path).and_then(read_whole),
    };
    let bytes = read.map_err(failing("read", path))?;
    let checked = encoding::check_readable(&bytes).and_then(|()| encoding::check_text(&bytes));
    checked.map_err(failing("read", path))?;
    Ok(decode(&bytes).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn read_whole(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_WHOLE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_WHOLE_BYTES {
        return Err(io::Error::other(format!(
            "it is over the limit of {} MiB",
            MAX_WHOLE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// The lines that are neither blank nor comments, trimmed, with their numbers.
pub(crate) fn meaningful_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let is_padding = |c: char| c.is_whitespace() || "\u{feff}\x1a".contains(c);
    let is_comment = |line: &str| ["#", "//", "%", ";"].iter().any(|mark| line.starts_with(mark));
    let lines = text.lines().map(move |line| line.trim_matches(is_padding)).zip(1..);
    lines.filter(move |(line, _)| !line.is_empty() && !is_comment(line))
}

/// The evaluation in a file that training wrote.
pub fn read_model(path: &Path) -> Result<Model, FileError> {
    let read = || Model::from_bytes(&read_whole(File::open(path)?)?).map_err(io::Error::other);
    read().map_err(failing("load", path))
}

/// Text in whichever encoding it seems to be.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = Encoding::of_mark(bytes).unwrap_or_else(|| Encoding::guess(bytes));
    encoding.decode(bytes).trim_start_matches('\u{feff}').into()
}

/// A path or a name from a GUI. Those that do not send UTF-8 are nearly all Chinese.
#[doc(hidden)]
pub fn decode_name(bytes: &[u8]) -> String {
    Encoding::guess_chinese(bytes).decode(bytes).into()
}

/// The files at a path: itself, or those in and below a folder that end in one of the `extensions`.
#[doc(hidden)]
pub fn list(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    Ok(walk(path)?.into_iter().filter(|file| has_extension(file, extensions)).collect())
}

/// The files that [`list`] leaves out, except those in hidden folders such as `.git`.
#[doc(hidden)]
pub fn list_others(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    let mut files = if path.is_dir() { walk(path)? } else { Vec::new() };
    files.retain(|file| {
        let is_shown = file.strip_prefix(path).is_ok_and(|below| !below.iter().any(is_hidden));
        is_shown && !has_extension(file, extensions)
    });
    Ok(files)
}

fn walk(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let file = entry.map_err(|error| failing("read", folder)(error.into()))?.into_path();
        // macOS leaves a `._` file of its own beside each that it copies.
        if !file.file_name().is_some_and(is_hidden) && !file.is_dir() {
            files.push(file);
        }
    }
    Ok(files)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether the name ends in one of these, in any letter case.
#[doc(hidden)]
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}
