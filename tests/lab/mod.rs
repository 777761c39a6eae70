//! The laboratory, and the files that it reads and writes.

mod annotation;
mod books;
mod convert;
mod fixtures;
mod learning;
mod matches;
mod pasted;
mod reading;
mod records;
mod studies;
mod suites;
mod writing;
