//! The laboratory, and the files that it reads and writes.

mod annotation;
mod books;
mod convert;
mod experiments;
mod fixtures;
mod learning;
mod matches;
mod pasted;
mod reading;
mod records;
mod states;
mod studies;
mod suites;
mod trees;
mod writing;
