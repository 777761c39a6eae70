//! The laboratory, and the files that it reads and writes.

mod learning;
mod matches;
mod records;
mod studies;
mod suites;
