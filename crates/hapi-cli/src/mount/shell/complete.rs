//! Tab completion. Commands, options and fixed values come from the parser's own description.

use clap::{Arg, Command, ValueHint};
use hapi_archive::Name;
use rustyline::completion::{Completer, Pair};

use super::{Shell, words};
use crate::ui::is_unprintable;

/// One way to finish a word.
struct Choice {
    /// What the word's last name becomes.
    name: String,
    /// Whether more of the word is to come.
    is_folder: bool,
}

impl Completer for Shell {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (earlier, word) = words::split_unfinished(&line[..cursor]);
        let name_start = word.text.rfind(['/', '\\']).map_or(0, |separator| separator + 1);
        let (folder, stem) = word.text.split_at(name_start);

        let mut command = &self.grammar;
        let mut operands = earlier.iter().map(|word| word.text.to_ascii_lowercase()).peekable();
        while let Some(inner) = operands.peek().and_then(|name| command.find_subcommand(name)) {
            command = inner;
            operands.next();
        }
        let mut choices = if word.text.starts_with('-') {
            plain(command.get_arguments().filter_map(|arg| Some(format!("--{}", arg.get_long()?))))
        } else if command.has_subcommands() {
            plain(command.get_subcommands().map(|command| command.get_name().to_owned()))
        } else {
            next_argument(command, operands)
                .map_or_else(Vec::new, |arg| self.values(command, arg, folder))
        };
        choices.retain(|Choice { name, .. }| {
            name.get(..stem.len()).is_some_and(|start| Name(start) == Name(stem))
                && !name.contains(is_unprintable)
        });
        Ok((word.start, spell(folder, choices)))
    }
}

impl Shell {
    fn values(&self, command: &Command, arg: &Arg, folder: &str) -> Vec<Choice> {
        let fixed = arg.get_possible_values();
        if !fixed.is_empty() {
            plain(fixed.iter().map(|value| value.get_name().to_owned()))
        } else if arg.get_value_hint() == ValueHint::AnyPath {
            host_names(folder)
        } else if matches!(arg.get_id().as_str(), "path" | "glob") {
            let mut choices = self.game_names(folder).unwrap_or_default();
            choices.retain(|choice| choice.is_folder || command.get_name() != "cd");
            choices
        } else {
            Vec::new()
        }
    }

    fn game_names(&self, folder: &str) -> Option<Vec<Choice>> {
        let vfs = self.mounter.mount(None).ok()?;
        let entries = vfs.read_dir(self.mounter.resolve(folder)).ok()?.into_iter();
        Some(
            entries
                .map(|entry| Choice { name: entry.name().to_owned(), is_folder: entry.is_dir() })
                .collect(),
        )
    }
}

/// The argument that the word after `operands` would be a value of.
fn next_argument(command: &Command, mut operands: impl Iterator<Item = String>) -> Option<&Arg> {
    let mut positionals = command.get_positionals();
    while let Some(word) = operands.next() {
        let is_named = |arg: &&Arg| {
            arg.get_long().is_some_and(|long| word == format!("--{long}"))
                || arg.get_short().is_some_and(|short| word == format!("-{short}"))
        };
        match command.get_arguments().find(is_named) {
            Some(arg) if arg.get_action().takes_values() && operands.next().is_none() => {
                return Some(arg);
            }
            Some(_) => {}
            None => _ = positionals.next(),
        }
    }
    positionals.next()
}

fn plain(names: impl Iterator<Item = String>) -> Vec<Choice> {
    names.map(|name| Choice { name, is_folder: false }).collect()
}

fn host_names(folder: &str) -> Vec<Choice> {
    let entries = std::fs::read_dir(if folder.is_empty() { "." } else { folder });
    let choice = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        Some(Choice { name, is_folder: entry.path().is_dir() })
    };
    let mut choices: Vec<_> = entries.into_iter().flatten().flatten().filter_map(choice).collect();
    choices.sort_by(|a, b| a.name.cmp(&b.name));
    choices
}

/// The editor fills in what all replacements start with, so they share their quoting, and the
/// letter case of as much as they have in common.
fn spell(folder: &str, choices: Vec<Choice>) -> Vec<Pair> {
    let Some(first) = choices.first().map(|choice| choice.name.clone()) else { return Vec::new() };
    let in_common = |choice: &Choice| {
        let pairs = first.chars().zip(choice.name.chars());
        pairs
            .take_while(|(a, b)| Name(a.to_string()) == Name(b.to_string()))
            .map(|(a, _)| a.len_utf8())
            .sum()
    };
    let common_len = choices.iter().map(in_common).min().unwrap_or(0);
    let common = format!("{folder}{}", &first[..common_len]);
    let is_quoted = words::needs_quotes(&common);
    let pair = |Choice { name, is_folder }| {
        let slash = if is_folder { "/" } else { "" };
        let word = format!("{common}{}{slash}", &name[common_len..]);
        let replacement = match (is_quoted, is_folder) {
            (true, true) => words::open_quoted(&word),
            (true, false) => words::open_quoted(&word) + "\" ",
            (false, true) => word,
            (false, false) => word + " ",
        };
        Pair { display: name + slash, replacement }
    };
    choices.into_iter().map(pair).collect()
}
