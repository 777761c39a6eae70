//! Looking over the tables' files before the probing crate, which trusts them, is let near them.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::TableError;

/// Each kind of file's extension, and what it begins with.
const KINDS: [(&str, [u8; 4]); 2] =
    [("rtbw", [0x71, 0xE8, 0x23, 0x5D]), ("rtbz", [0xD7, 0x66, 0x0C, 0xA5])];

fn unreadable(path: &Path) -> impl Fn(io::Error) -> TableError {
    move |cause| TableError::Unreadable { path: path.into(), cause: cause.to_string() }
}

/// The folders as the crate wants them listed, and the most pieces in a table.
pub(super) fn check(paths: &OsStr) -> Result<(String, i32), TableError> {
    let (mut list, mut most_pieces) = (Vec::<String>::new(), 0);
    for folder in std::env::split_paths(paths).filter(|folder| !folder.as_os_str().is_empty()) {
        for entry in fs::read_dir(&folder).map_err(unreadable(&folder))? {
            let path = entry.map_err(unreadable(&folder))?.path();
            let name =
                path.file_stem().and_then(OsStr::to_str).filter(|name| name.starts_with('K'));
            let kind = KINDS.iter().find(|kind| path.extension() == Some(kind.0.as_ref()));
            let Some((name, &(extension, magic))) = name.zip(kind) else { continue };
            if !is_sound(&path, magic).map_err(unreadable(&path))? {
                return Err(TableError::Damaged(path));
            }
            if extension == KINDS[0].0 {
                most_pieces = most_pieces.max(name.len() as i32 - 1);
            }
        }
        list.push(without_colon(&folder).map_err(unreadable(&folder))?);
    }
    if most_pieces == 0 {
        Err(TableError::Empty(paths.into()))
    } else {
        Ok((list.join(":"), most_pieces))
    }
}

/// A table is whole blocks of 64 bytes, and a checksum of 16.
fn is_sound(path: &Path, magic: [u8; 4]) -> io::Result<bool> {
    let (mut file, mut start) = (File::open(path)?, [0; 4]);
    let length = file.metadata()?.len();
    Ok(length > 16 && length % 64 == 16 && file.read_exact(&mut start).is_ok() && start == magic)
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
    Ok(String::from_utf16_lossy(&name).trim_end_matches('\0').replace('?', ".") + rest)
}
