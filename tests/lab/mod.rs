//! The laboratory, and the files that it reads and writes.

mod matches;
mod records;
mod studies;
mod suites;
