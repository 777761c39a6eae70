//! Searching a file without reading it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::BookFault;

pub(super) fn read_at(mut file: &File, offset: u64, length: usize) -> Result<Vec<u8>, BookFault> {
    let mut bytes = vec![0; length];
    match file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(BookFault::Damaged),
        read => Ok(read.map(|()| bytes)?),
    }
}

/// The first index below `count` that is not before what is sought.
pub(super) fn partition_point(
    count: u64,
    is_before: impl Fn(u64) -> Result<bool, BookFault>,
) -> Result<u64, BookFault> {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low + (high - low) / 2;
        if is_before(middle)? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

/// A file of records of one size, sorted by their keys.
pub(super) struct Records {
    file: File,
    /// All of the file, once it has been loaded.
    contents: Option<Vec<u8>>,
    size: usize,
    count: u64,
}

impl Records {
    pub fn new(file: File, size: usize) -> Result<Self, BookFault> {
        let length = file.metadata()?.len();
        let is_whole = length.is_multiple_of(size as u64);
        is_whole
            .then_some(Self { file, contents: None, size, count: length / size as u64 })
            .ok_or(BookFault::Damaged)
    }

    /// Makes many probes quick.
    pub fn load(&mut self) -> Result<(), BookFault> {
        self.contents = Some(read_at(&self.file, 0, self.count as usize * self.size)?);
        Ok(())
    }

    pub fn with_key(&self, key: u64, key_of: fn(&[u8]) -> u64) -> Result<Vec<Vec<u8>>, BookFault> {
        /// More than any position has moves.
        const MOST: usize = 256;
        let record = |index: u64| match &self.contents {
            Some(contents) => Ok(contents[index as usize * self.size..][..self.size].to_vec()),
            None => read_at(&self.file, index * self.size as u64, self.size),
        };
        let first = partition_point(self.count, |index| Ok(key_of(&record(index)?) < key))?;
        let records = (first..self.count).take(MOST).map(record);
        records
            .take_while(|read| !read.as_ref().is_ok_and(|record| key_of(record) != key))
            .collect()
    }
}
