//! The options as the user typed them, for advised commands to repeat.

use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use hapi_context::{CommandLine, Invocation};

use super::MountOptions;

/// It adds no option of its own, and reads whichever [`MountOptions`] were given. It has to be
/// declared before them, since clap takes each value away as it reads it.
#[derive(Clone, Debug)]
pub struct Typed(Invocation);

impl Typed {
    /// What was typed, for the game that a command's `operand` or else the `options` name.
    pub fn with(&self, options: &MountOptions, operand: Option<&Path>) -> Invocation {
        let game = match (operand.or(options.dir.as_deref()), &options.context) {
            (Some(folder), _) => CommandLine::default().path(folder),
            (None, Some(alias)) => CommandLine::default().option("--context", alias),
            (None, None) => CommandLine::default(),
        };
        Invocation { game: game.then(&self.0.game), global: self.0.global.clone() }
    }
}

impl FromArgMatches for Typed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Typed, clap::Error> {
        let options = MountOptions::augment_args(Command::new("mount"));
        let is_given = |option: &&Arg| {
            matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        // A command in the shell may name another game, so `with` adds the game each time.
        let names_game = |option: &&Arg| matches!(option.get_long(), Some("dir" | "context"));
        let given = options.get_arguments().filter(is_given).filter(|option| !names_game(option));
        let game = given.fold(CommandLine::default(), |line, option| repeat(line, option, matches));
        let limits = matches.try_get_raw("limit").into_iter().flatten().flatten();
        let global =
            limits.fold(CommandLine::default(), |line, limit| line.option("--limit", limit));
        Ok(Typed(Invocation { game, global }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Typed::from_arg_matches(matches).map(|typed| *self = typed)
    }
}

impl Args for Typed {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

fn repeat(line: CommandLine, option: &Arg, matches: &ArgMatches) -> CommandLine {
    let flag = format!("--{}", option.get_long().unwrap_or_default());
    if !option.get_action().takes_values() {
        return line.word(flag);
    }
    let takes =
        |kind| option.get_value_names().unwrap_or_default().iter().any(|name| name.contains(kind));
    let values = matches.get_raw(option.get_id().as_str()).into_iter().flatten();
    values.map(Path::new).fold(line, |line, value| {
        // A bare word is a name, such as a profile's, unless the option could mean a file by it.
        let is_path =
            takes("DIR") || takes("FILE") && value.is_file() || value.components().count() > 1;
        if is_path { line.word(&flag).path(value) } else { line.option(&flag, value) }
    })
}
