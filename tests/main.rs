//! All tests that need both games or the built program. One executable, so that it links once.

mod corpus;
mod library;
mod program;
mod support;
