//! The laboratory, and the files that it reads and writes.

mod books;
mod fixtures;
mod learning;
mod matches;
mod reading;
mod records;
mod studies;
mod suites;
