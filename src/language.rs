//! The language that a command speaks.

use liangyi_engine::words::Language;

#[derive(clap::Args)]
pub struct Lang {
    /// en for English, or zh for Chinese (中文) [default: the locale's]
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<Language>,
}

impl Lang {
    pub fn language(&self) -> Language {
        self.lang.unwrap_or_else(of_locale)
    }
}

fn of_locale() -> Language {
    Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
}
