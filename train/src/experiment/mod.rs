//! What self-play and training share with the laboratory's experiments.

mod error;
pub mod parallel;
pub mod plot;
mod setup;
pub mod text;

pub use error::LabError;
pub use setup::Setup;
