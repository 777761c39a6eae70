//! The laboratory, and the files that it reads and writes.

mod annotation;
mod books;
mod ccbridge;
mod chinese_formats;
mod convert;
mod experiments;
mod filters;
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
