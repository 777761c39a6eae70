//! A game's large files. They are built in, unless the feature `supplied-data` leaves them to the
//! program: a web page downloads them, and only for the game that is chosen.

/// The bytes of a game's file: those at `$path`.
#[cfg(not(feature = "supplied-data"))]
#[doc(hidden)]
#[macro_export]
macro_rules! large_file {
    ($game:ty, $name:literal, $path:expr) => {
        include_bytes!($path)
    };
}

/// The bytes of a game's file: those supplied as `$name`.
#[cfg(feature = "supplied-data")]
#[doc(hidden)]
#[macro_export]
macro_rules! large_file {
    ($game:ty, $name:literal, $path:expr) => {
        $crate::supplied::file(<$game as $crate::Notation>::NAME, $name)
            .expect(concat!($name, " is supplied before it is used"))
    };
}

#[cfg(feature = "supplied-data")]
pub use self::store::{file, supply};

#[cfg(feature = "supplied-data")]
mod store {
    use std::sync::{Mutex, PoisonError};

    static FILES: Mutex<Vec<(String, String, &[u8])>> = Mutex::new(Vec::new());

    /// Keeps a game's file for as long as the program runs.
    pub fn supply(game: &str, name: &str, bytes: Vec<u8>) {
        let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
        files.push((game.into(), name.into(), bytes.leak()));
    }

    /// The file, if it has been supplied.
    pub fn file(game: &str, name: &str) -> Option<&'static [u8]> {
        let files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
        files.iter().find(|file| file.0 == game && file.1 == name).map(|file| file.2)
    }
}
