//! All tests that need both games or the built program. One executable, so that it links once.

mod clients;
mod corpus;
mod lab;
mod library;
mod program;
mod support;
