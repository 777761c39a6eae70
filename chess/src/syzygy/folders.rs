//! Looking over the tables' files before the probing crate, which trusts them, is let near them.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::{TableError, header};

/// Each kind of file's extension, and what it begins with.
const KINDS: [(&str, [u8; 4]); 2] =
    [("rtbw", [0x71, 0xE8, 0x23, 0x5D]), ("rtbz", [0xD7, 0x66, 0x0C, 0xA5])];

fn unreadable(path: &Path) -> impl Fn(io::Error) -> TableError {
    move |cause| TableError::Unreadable { path: path.into(), cause: cause.to_string() }
}

/// What is in the folders.
pub(super) struct Contents {
    /// The folders as the crate wants them listed.
    pub folders: String,
    /// The materials that have a table of results, such as `KQvKR`.
    pub wdl: HashSet<String>,
    /// Those that have a table of distances.
    pub dtz: HashSet<String>,
}

pub(super) fn check(paths: &OsStr) -> Result<Contents, TableError> {
    let (mut list, mut wdl, mut dtz) = (Vec::<String>::new(), HashSet::new(), HashSet::new());
    for folder in std::env::split_paths(paths).filter(|folder| !folder.as_os_str().is_empty()) {
        for entry in fs::read_dir(&folder).map_err(unreadable(&folder))? {
            let path = entry.map_err(unreadable(&folder))?.path();
            let name = path
                .file_stem()
                .and_then(OsStr::to_str)
                .filter(|name| name.starts_with('K') && (4..=8).contains(&name.len()));
            let kind = KINDS.iter().find(|kind| path.extension() == Some(kind.0.as_ref()));
            let Some((name, &(extension, magic))) = name.zip(kind) else { continue };
            let file = File::open(&path).map_err(unreadable(&path))?;
            if !is_sound(file, name, magic, extension == KINDS[1].0).unwrap_or(false) {
                return Err(TableError::Damaged(path));
            }
            if extension == KINDS[0].0 { &mut wdl } else { &mut dtz }.insert(name.to_string());
        }
        list.push(without_colon(&folder).map_err(unreadable(&folder))?);
    }
    if wdl.is_empty() {
        Err(TableError::Empty(paths.into()))
    } else {
        Ok(Contents { folders: list.join(":"), wdl, dtz })
    }
}

/// A table is as long as it says, and ends in a checksum, which an unfinished download lacks.
fn is_sound(mut file: File, name: &str, magic: [u8; 4], is_dtz: bool) -> io::Result<bool> {
    let (mut start, mut checksum) = ([0; 4], [0; 16]);
    file.read_exact(&mut start)?;
    let promised = header::promised_length(&file, name, is_dtz)?;
    let length = file.seek(SeekFrom::End(-16))? + 16;
    file.read_exact(&mut checksum)?;
    Ok(start == magic && length == promised && checksum != [0; 16])
}

/// The crate cuts its list at each colon.
fn without_colon(folder: &Path) -> io::Result<String> {
    let folder = std::path::absolute(folder)?;
    let text = folder.to_str().ok_or_else(|| io::Error::other("the name is not Unicode"))?;
    #[cfg(windows)]
    if let Some((drive, rest)) = text.trim_start_matches(r"\\?\").split_once(r":\") {
        return by_volume(drive, rest);
    }
    if text.contains(':') { Err(io::Error::other("the name has a colon")) } else { Ok(text.into()) }
}

/// A folder on the current drive needs no letter, and one on another has its volume's name.
#[cfg(windows)]
#[allow(unsafe_code)]
fn by_volume(drive: &str, rest: &str) -> io::Result<String> {
    use windows_sys::Win32::Storage::FileSystem::GetVolumeNameForVolumeMountPointW;

    if std::env::current_dir()?.starts_with(format!(r"{drive}:\")) {
        return Ok(format!(r"\{rest}"));
    }
    let root: Vec<u16> = format!("{drive}:\\\0").encode_utf16().collect();
    let mut name = [0u16; 64];
    // SAFETY: a foreign call, given a string that ends in a zero, and a buffer with its length.
    if unsafe {
        GetVolumeNameForVolumeMountPointW(root.as_ptr(), name.as_mut_ptr(), name.len() as u32)
    } == 0
    {
        return Err(io::Error::last_os_error());
    }
    // Only without the question mark is a forward slash, which the crate adds, understood.
    let folder = String::from_utf16_lossy(&name).trim_end_matches('\0').replace('?', ".") + rest;
    let refusal = || io::Error::other("put the tables on the drive that the engine is started on");
    Path::new(&folder).is_dir().then_some(folder).ok_or_else(refusal)
}
