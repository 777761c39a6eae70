//! The state file: finished pieces of a long job, so that it survives a kill and can be shared out.
//!
//! It is text. The first line has the magic number, the version and the job; each other line has a
//! piece's key and its result, as JSON. `docs/laboratory.md` says more.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::LabError;

const MAGIC: &str = "LYST";
const VERSION: u32 = 1;

/// What a job's results depend on, by name. The seed and the amount of work are no part of it.
pub(crate) type Job = BTreeMap<String, String>;

/// The pieces that are finished. With no file they last only as long as this does.
#[derive(Default)]
pub(crate) struct State {
    pieces: BTreeMap<String, Value>,
    file: Option<(PathBuf, File)>,
}

impl State {
    /// Reads every file. New pieces go into the first, which is made if it is missing.
    pub fn open(paths: &[PathBuf], job: &Job) -> Result<Self, LabError> {
        let mut state = Self::default();
        let Some((own, others)) = paths.split_first() else { return Ok(state) };
        for path in others {
            state.take_in(path, job, &fs::read(path).map_err(failure(path))?)?;
        }
        let mut options = OpenOptions::new();
        let mut file =
            options.create(true).read(true).append(true).open(own).map_err(failure(own))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(LabError::bad_state(
                own,
                "another process is writing it; give each its own",
            ));
        }
        let mut bytes = Vec::new();
        io::Read::read_to_end(&mut file, &mut bytes).map_err(failure(own))?;
        let whole = state.take_in(own, job, &bytes)?;
        if whole < bytes.len() {
            // Windows does not shorten a file through a handle that only appends.
            let cut = OpenOptions::new().write(true).open(own);
            cut.and_then(|file| file.set_len(whole as u64)).map_err(failure(own))?;
        }
        if whole == 0 {
            file.write_all(header(job).as_bytes()).map_err(failure(own))?;
        }
        Ok(Self { file: Some((own.clone(), file)), ..state })
    }

    /// Gives the length of the whole lines. A kill may have left a part of one behind them.
    fn take_in(&mut self, path: &Path, job: &Job, bytes: &[u8]) -> Result<usize, LabError> {
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        if !bytes.starts_with(MAGIC.as_bytes()) && !MAGIC.as_bytes().starts_with(bytes) {
            return Err(LabError::bad_state(path, "it is not a state file of Liangyi's"));
        }
        for (line, number) in String::from_utf8_lossy(&bytes[..whole]).lines().zip(1..) {
            let damaged = || LabError::bad_state(path, format!("line {number} is damaged"));
            // Files that were joined have a header each.
            if let Some(header) = line.strip_prefix(MAGIC) {
                let (version, theirs) = header.trim().split_once(' ').ok_or_else(damaged)?;
                if version.parse() != Ok(VERSION) {
                    let cause = format!("it is of version {version}, which needs a newer Liangyi");
                    return Err(LabError::bad_state(path, cause));
                }
                compare(path, job, &serde_json::from_str(theirs).map_err(|_| damaged())?)?;
            } else if !line.trim().is_empty() {
                let (key, piece) = serde_json::from_str(line).map_err(|_| damaged())?;
                self.pieces.entry(key).or_insert(piece);
            }
        }
        Ok(whole)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, LabError> {
        self.pieces.get(key).map(|piece| self.parse(key, piece)).transpose()
    }

    /// The pieces whose keys begin with `prefix`.
    pub fn all<T: DeserializeOwned>(&self, prefix: &str) -> Result<Vec<T>, LabError> {
        let pieces = self.pieces.range(prefix.to_owned()..);
        let wanted = pieces.take_while(|(key, _)| key.starts_with(prefix));
        wanted.map(|(key, piece)| self.parse(key, piece)).collect()
    }

    fn parse<T: DeserializeOwned>(&self, key: &str, piece: &Value) -> Result<T, LabError> {
        let path = self.file.as_ref().map_or(Path::new("the state"), |(path, _)| path);
        T::deserialize(piece).map_err(|error| LabError::bad_state(path, format!("{key}: {error}")))
    }

    pub fn add(&mut self, key: String, piece: &impl Serialize) -> Result<(), LabError> {
        self.keep(&key, piece)?;
        self.pieces.insert(key, serde_json::to_value(piece).map_err(io::Error::from)?);
        Ok(())
    }

    /// Adds a piece for later runs only: this one will not ask for it again.
    pub fn keep(&mut self, key: &str, piece: &impl Serialize) -> Result<(), LabError> {
        let Some((path, file)) = &mut self.file else { return Ok(()) };
        let line = serde_json::to_string(&(key, piece)).map_err(io::Error::from)? + "\n";
        file.write_all(line.as_bytes()).map_err(failure(path))
    }
}

fn header(job: &Job) -> String {
    format!("{MAGIC} {VERSION} {}\n", serde_json::json!(job))
}

fn failure(path: &Path) -> impl Fn(io::Error) -> LabError {
    move |error| LabError::bad_state(path, error.to_string())
}

fn compare(path: &Path, ours: &Job, theirs: &Job) -> Result<(), LabError> {
    let names = ["command"].into_iter().chain(ours.keys().chain(theirs.keys()).map(String::as_str));
    let Some(name) = names.into_iter().find(|&name| ours.get(name) != theirs.get(name)) else {
        return Ok(());
    };
    let [there, here] = [theirs, ours].map(|job| job.get(name).map_or("", String::as_str));
    let cause = format!("it is of another job: its {name} is '{there}', and this one's '{here}'");
    Err(LabError::bad_state(path, cause))
}
