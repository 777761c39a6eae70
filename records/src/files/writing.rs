//! Writing so that nothing is lost.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use super::{FileError, FileKind, failing};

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
    let mut unfinished = unfinished();
    unfinished.retain(|path| path.exists());
    // Made as any file is, and so with the usual permissions.
    let file = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".tmp")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    unfinished.push(file.path().into());
    Ok(file)
}

/// Fails if [`write_atomically`] would, so that a long run need not find out at its end; or if it
/// would replace one of the `inputs`, or a file of another `kind`. With `None`, any kind will do.
pub fn check_output(
    path: &Path,
    kind: Option<FileKind>,
    inputs: &[impl AsRef<Path>],
) -> Result<(), FileError> {
    let check = || {
        let is_output = |input: &Path| same_file::is_same_file(input, path).unwrap_or(false);
        if is_stream(path) {
            return Ok(());
        } else if inputs.iter().map(AsRef::as_ref).any(|input| input.is_file() && is_output(input))
        {
            return Err(io::Error::other(
                "it is also an input, which would be lost; choose another name",
            ));
        }
        kind.map_or(Ok(()), |kind| check_kind(path, kind, "choose another name, or use --force"))?;
        temporary_beside(&target_of(path)).map(drop)
    };
    check().map_err(failing("write", path))
}

/// Fails if there is a file of another kind, which adding to would spoil.
pub fn check_appendable(path: &Path, kind: FileKind) -> Result<(), FileError> {
    check_kind(path, kind, "choose another name").map_err(failing("add to", path))
}

fn check_kind(path: &Path, kind: FileKind, advice: &str) -> io::Result<()> {
    let refusal = || io::Error::other(format!("it holds something else, not {kind}; {advice}"));
    kind.may_replace(path)?.then_some(()).ok_or_else(refusal)
}

/// Where to keep work that was meant for `path` and was cut short: there, unless that would replace
/// something, and otherwise in `NAME.partial.EXTENSION` or the next such name that is free.
pub fn partial_path(path: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mark = if number == 1 { "partial".into() } else { format!("partial{number}") };
        path.with_extension(mark).with_added_extension(path.extension().unwrap_or_default())
    };
    let is_free = |path: &PathBuf| !fs::metadata(path).is_ok_and(|old| old.len() > 0);
    [path.into()].into_iter().chain((1..).map(numbered)).find(is_free).unwrap_or(path.into())
}

/// The temporary files of the replacements that are under way.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the temporary files, and lets no more be made until `exit` is done.
pub fn discard_unfinished(exit: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    exit();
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

    /// Keeps contents that were cut short at their [`partial_path`], and gives that.
    pub fn finish_partial(mut self) -> Result<PathBuf, FileError> {
        self.path = partial_path(&self.path);
        let path = self.path.clone();
        self.finish().map(|()| path)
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

/// Adds to the end of a file after a blank line, creating it if need be. On failure nothing is added,
/// but a kill can leave a part.
pub fn append(path: &Path, contents: &str) -> Result<(), FileError> {
    let write = || {
        let mut file = OpenOptions::new().create(true).read(true).append(true).open(path)?;
        let length = file.metadata()?.len();
        let mut last = Vec::<u8>::new();
        file.seek(SeekFrom::Start(length.saturating_sub(2)))?;
        file.read_to_end(&mut last)?;
        let gap = match last[..] {
            [] | [b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        file.write_all([gap, contents].concat().as_bytes())
            .inspect_err(|_| drop(file.set_len(length)))
    };
    write().map_err(failing("write", path))
}
