//! `*` and `?` in paths on the host, which the shells of Windows leave to the program.
//!
//! Only the grammar can tell such a path from a glob in the game, as in `extract *.ufo *.fbi`. So
//! each word with a wildcard is numbered, and a trial parse shows which argument each has become.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command};
use hapi_archive::{GamePath, Pattern};

use crate::status::UsageError;
use crate::ui;

/// Comes before a word's number. No real argument can hold it.
const MARK: char = '\0';

/// The options whose paths stay as typed. No wildcard may pick the file to be replaced, and an
/// archive to leave out is named as the game has it.
const LITERAL_OPTIONS: [&str; 2] = ["target", "without"];

/// A path with a wildcard, and the argument that it is a value of.
struct Wildcard {
    path: String,
    argument: Arg,
    /// How many operands it may stand for: its own, and the required paths that are missing.
    room: usize,
}

/// Replaces each host path that has a wildcard with the paths that it matches, if there are any.
pub fn expand(
    grammar: impl FnOnce() -> Command,
    words: &[OsString],
) -> Result<Vec<OsString>, UsageError> {
    let numbered = |(index, word): (usize, &OsString)| match word.to_str() {
        Some(text) if has_wildcard(text) => format!("{text}{MARK}{index}").into(),
        _ => word.clone(),
    };
    let trial: Vec<OsString> = words.iter().enumerate().map(numbered).collect();
    if trial == words {
        return Ok(trial);
    }
    let (mut grammar, mut found) = (grammar().ignore_errors(true), BTreeMap::new());
    if let Ok(matches) = grammar.try_get_matches_from_mut(trial) {
        collect(&grammar, &matches, &mut found);
    }
    let mut expanded = Vec::new();
    for (index, word) in words.iter().enumerate() {
        match found.get(&index) {
            Some(wildcard) => expanded.extend(wildcard.replace(word)?),
            None => expanded.push(word.clone()),
        }
    }
    Ok(expanded)
}

/// Notes the numbered words that have become host paths, in `command` and below it.
fn collect(command: &Command, matches: &ArgMatches, found: &mut BTreeMap<usize, Wildcard>) {
    let values = |argument: &Arg| matches.try_get_raw(argument.get_id().as_str()).ok().flatten();
    let paths = || command.get_arguments().filter(|argument| takes_host_path(argument));
    let missing = paths().filter(|path| path.is_required_set() && values(path).is_none()).count();
    // With --stream there is no file to name, so that an operand can only be a glob.
    let is_streaming = matches!(matches.try_get_one("stream"), Ok(Some(true)));
    for argument in paths().filter(|path| !(is_streaming && path.is_positional())) {
        for value in values(argument).into_iter().flatten().filter_map(OsStr::to_str) {
            if let Some((path, index)) = value.rsplit_once(MARK)
                && let Ok(index) = index.parse()
            {
                let room = if argument.is_positional() { 1 + missing } else { 1 };
                found.insert(
                    index,
                    Wildcard { path: path.into(), argument: argument.clone(), room },
                );
            }
        }
    }
    if let Some((name, matches)) = matches.subcommand()
        && let Some(command) = command.find_subcommand(name)
    {
        collect(command, matches, found);
    }
}

fn takes_host_path(argument: &Arg) -> bool {
    argument.get_value_parser().type_id() == clap::builder::ValueParser::path_buf().type_id()
        && !argument.get_long().is_some_and(|long| LITERAL_OPTIONS.contains(&long))
}

impl Wildcard {
    /// The words to put in the place of `word`, which may start with the option's name.
    fn replace(&self, word: &OsStr) -> Result<Vec<OsString>, UsageError> {
        let paths = matching(Path::new(&self.path));
        let Some((first, others)) = paths.split_first() else {
            ui::warning(format_args!("{} matches no file or folder", self.path));
            return Ok(vec![word.into()]);
        };
        if paths.len() > self.room && !matches!(self.argument.get_action(), ArgAction::Append) {
            return Err(self.too_many(&paths));
        }
        let word = word.to_string_lossy();
        let start = word.strip_suffix(&self.path).unwrap_or_default();
        let option = self.argument.get_long().map(|long| format!("--{long}=")).unwrap_or_default();
        let spell =
            |start: &str, path: &Path| OsString::from_iter([start.as_ref(), path.as_os_str()]);
        let others = others.iter().map(|path| spell(&option, path));
        Ok([spell(start, first)].into_iter().chain(others).collect())
    }

    fn too_many(&self, paths: &[PathBuf]) -> UsageError {
        const SHOWN: usize = 5;
        let names: Vec<_> = paths.iter().take(SHOWN).map(|path| path.to_string_lossy()).collect();
        UsageError::new(format_args!(
            "{} matches {} where there is room for {}: {}{}",
            self.path,
            ui::count(paths.len(), "name"),
            self.room,
            names.join(", "),
            if paths.len() > SHOWN { ", ..." } else { "" },
        ))
    }
}

fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?'])
}

/// What `path` stands for, in name order. One that exists, or has no wildcard, stands for itself.
pub fn matching(path: &Path) -> Vec<PathBuf> {
    // The `?` of a Windows prefix is no wildcard.
    let pattern = |component| match component {
        Component::Normal(name) => name.to_str().filter(|name| has_wildcard(name)),
        _ => None,
    };
    if path.exists() || path.components().all(|component| pattern(component).is_none()) {
        return vec![path.to_owned()];
    }
    let step = |folders: Vec<PathBuf>, component| match pattern(component) {
        Some(name) => folders.iter().flat_map(|folder| matching_in(folder, name)).collect(),
        None => folders.iter().map(|folder| folder.join(component)).collect(),
    };
    let found = path.components().fold(vec![PathBuf::new()], step);
    let unlike_an_option = |path: PathBuf| match path.as_os_str().as_encoded_bytes() {
        [b'-', ..] => Path::new(".").join(path),
        _ => path,
    };
    found.into_iter().filter(|path| path.symlink_metadata().is_ok()).map(unlike_an_option).collect()
}

/// The items in `folder` that `name` matches. Brackets are plain text, as in cmd, and only a
/// name that starts with a dot finds the likes of `.git`.
fn matching_in(folder: &Path, name: &str) -> Vec<PathBuf> {
    let Ok(pattern) = name.replace('[', "[[]").parse::<Pattern>() else { return Vec::new() };
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut found: Vec<(GamePath, PathBuf)> = entries
        .map(|entry| (GamePath::from_file_name(&entry.path()), folder.join(entry.file_name())))
        .filter(|(found, _)| name.starts_with('.') || !found.as_str().starts_with('.'))
        .filter(|(found, _)| pattern.matches(found))
        .collect();
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}
