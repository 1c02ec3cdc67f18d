//! `kbot ctx here`.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use hapi_context::{Context, Contexts, GameChoice};
use hapi_vfs::{GamePath, Vfs};

use super::add;
use crate::ui::{self, Page};

pub fn run() -> Result<()> {
    let folder = std::env::current_dir()?;
    let contexts = Contexts::load()?;
    if let Some(alias) = contexts.at(&folder) {
        return super::switch_to(alias);
    }
    ensure!(
        io::stdin().is_terminal(),
        "{} is not a context, and there is no terminal to ask on; use `kbot ctx add`",
        folder.display()
    );
    let answers = interview(&folder, &contexts)?;
    Contexts::update(|contexts| {
        answers.apply(contexts)?;
        anyhow::Ok(contexts.set_current(&answers.alias)?)
    })?;
    super::announce_current(&answers.alias);
    Ok(())
}

fn interview(folder: &Path, contexts: &Contexts) -> Result<add::Args> {
    let alias = ask("Alias", &suggest_alias(folder, contexts), |alias| {
        ensure!(!contexts.has(alias), "that alias is taken");
        Ok(Context::parse_alias(alias)?)
    })?;
    let detected = Vfs::mount(folder).map_or(GameChoice::Totala, |vfs| vfs.rules().game.into());
    let game =
        ask("Game: totala, takingdoms or custom", detected.name(), |game| Ok(game.parse()?))?;
    let version = ask("Version, if you like", "", |version| Ok(Some(version.to_owned())))?;
    let question = format!("Save {} as \"{alias}\"?", folder.display());
    let is_wanted = ask(&question, "yes", |answer| match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => bail!("answer yes or no"),
    })?;
    ensure!(is_wanted, "cancelled");
    Ok(add::Args { path: folder.to_owned(), alias, game, version, parent: None, replace: false })
}

/// Asks until `parse` accepts the answer.
fn ask<T>(question: &str, default: &str, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    loop {
        let mut page = Page::stderr();
        page.text(question);
        if !default.is_empty() {
            page.styled(ui::FAINT, format_args!(" [{default}]"));
        }
        page.text(": ");
        page.finish()?;
        let mut answer = String::new();
        ensure!(io::stdin().read_line(&mut answer)? > 0, "cancelled");
        match parse(if answer.trim().is_empty() { default } else { answer.trim() }) {
            Ok(value) => return Ok(value),
            Err(error) => ui::error(error),
        }
    }
}

/// The folder's name as one plain word that is still free.
fn suggest_alias(folder: &Path, contexts: &Contexts) -> String {
    let name = GamePath::from_file_name(folder).as_str().to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "context".into() } else { words.join("-") };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut candidates = std::iter::once(stem.clone()).chain(numbered);
    let is_free = |alias: &String| !contexts.has(alias) && alias != Context::NO_PARENT;
    candidates.find(is_free).expect("there are more numbers than contexts")
}
