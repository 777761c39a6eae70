//! The language that a command speaks, also in its help and its last words.

use clap::{ArgMatches, Command};
use liangyi_engine::words::{Language, Words};
use liangyi_lab::LabError;
use liangyi_records::GameKind;
use liangyi_records::book::BookError;
use liangyi_records::files::FileError;

#[derive(clap::Args)]
pub struct Lang {
    /// en for English, or zh for Chinese [default: the locale's]
    #[arg(long, value_name = "LANGUAGE", help_heading = None::<&str>)]
    pub lang: Option<Language>,
}

impl Lang {
    pub fn language(&self) -> Language {
        self.lang.unwrap_or_else(of_locale)
    }

    /// The words for what is of neither game in particular.
    pub fn words(&self) -> Words {
        Words::new(self.language(), GameKind::default())
    }
}

fn of_locale() -> Language {
    Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
}

/// The words of the command that was given. One with no `--lang` speaks English.
pub fn words_of(matches: &ArgMatches) -> Words {
    match (matches.subcommand(), matches.try_get_one::<Language>("lang")) {
        (Some((_, inner)), _) => words_of(inner),
        (None, Ok(lang)) => Lang { lang: lang.copied() }.words(),
        (None, Err(_)) => Words::default(),
    }
}

/// Why a command has failed.
pub fn describe(error: &anyhow::Error, words: Words) -> String {
    let lab = error.downcast_ref::<LabError>();
    match (error.chain().count(), error.downcast_ref(), error.downcast_ref(), lab) {
        (2.., ..) => format!("{error:#}"),
        (_, Some::<&FileError>(file), ..) | (.., Some(LabError::File(file))) => {
            words.bad_file(file)
        }
        (_, _, Some::<&BookError>(book), _) | (.., Some(LabError::Book(book))) => {
            words.bad_book(book)
        }
        _ => error.to_string(),
    }
}

/// The command with its help in the user's language, as far as the catalogue has it. Help is shown
/// before `--lang` is parsed, so the flag is looked for here.
pub fn with_help(command: Command) -> Command {
    let typed = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let typed: Vec<String> = typed.collect();
    if !typed.iter().any(|word| ["-h", "--help", "help"].contains(&word.as_str())) {
        return command;
    }
    let mut words =
        typed.iter().flat_map(|word| word.split('=')).skip_while(|&word| word != "--lang");
    translate(command, Lang { lang: words.nth(1).and_then(|code| code.parse().ok()) }.words())
}

fn translate(mut command: Command, words: Words) -> Command {
    let name = command.get_name().to_string();
    let find = |id: String| words.find(&format!("help-{}", id.replace('_', "-")), &[]);
    if let Some(about) = find(name.clone()) {
        command = command.about(about).long_about(None);
    }
    if command.get_arguments().any(|argument| argument.get_id() == "lang") {
        command = command.mut_args(|argument| {
            let id = argument.get_id();
            match find(format!("{name}-{id}")).or_else(|| find(format!("flag-{id}"))) {
                Some(help) => argument.help(help).long_help(None),
                None => argument,
            }
        });
    }
    command.mut_subcommands(|inner| translate(inner, words))
}
