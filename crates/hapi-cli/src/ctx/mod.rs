//! `kbot ctx`: named game folders.

mod add;
mod here;
mod list;

use anyhow::{Context as _, Result};
use hapi_context::Contexts;

use crate::status::Status;
use crate::ui::{self, Format};

#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Example:
  kbot ctx add C:\\Games\\TA --alias ta --game totala
  kbot mount which units/armcom.fbi"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    format: Format,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Add(add::Args),
    /// List the contexts, and mark the one in use (the default)
    #[command(after_help = "Example:\n  kbot ctx list --json")]
    List(Format),
    /// Make a context the current one
    #[command(after_help = "Example:\n  kbot ctx use ta")]
    Use {
        /// The context
        alias: String,
    },
    /// Print a context's folder
    #[command(after_help = "Example:\n  kbot ctx path --alias ta")]
    Path {
        /// The context [default: the one in use]
        #[arg(long)]
        alias: Option<String>,
    },
    /// Forget a context; its folder is left alone
    #[command(visible_aliases = ["rm", "remove"], after_help = "Example:\n  kbot ctx delete old")]
    Delete {
        /// The context
        alias: String,
    },
    /// Layer a context above another
    #[command(after_help = "Example:\n  kbot ctx set-parent mymod ta")]
    SetParent {
        /// The context on top
        alias: String,
        /// The context below it, or "none"
        parent: String,
    },
    /// Make the current folder the current context, asking for a name if it has none
    #[command(after_help = "Example:\n  cd C:\\Games\\TA\n  kbot ctx here")]
    Here,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self.command.unwrap_or(Command::List(self.format)) {
            Command::Add(args) => args.run(),
            Command::List(format) => list::run(format),
            Command::Use { alias } => switch_to(&alias),
            Command::Path { alias } => print_path(alias),
            Command::Delete { alias } => delete(&alias),
            Command::SetParent { alias, parent } => set_parent(&alias, &parent),
            Command::Here => here::run(),
        }?;
        Ok(Status::Success)
    }
}

fn switch_to(alias: &str) -> Result<()> {
    Contexts::update(|contexts| contexts.set_current(alias))?;
    announce_current(alias);
    Ok(())
}

fn announce_current(alias: &str) {
    ui::note(format_args!("\"{alias}\" is the current context"));
    if let Some(other) = Contexts::overriding_alias().filter(|other| other != alias) {
        ui::warning(format_args!("{} still selects \"{other}\"", Contexts::OVERRIDE));
    }
}

fn print_path(alias: Option<String>) -> Result<()> {
    let contexts = Contexts::load()?;
    let alias = match alias {
        Some(alias) => alias,
        None => contexts.active()?.context("no context is current; see `kbot ctx use`")?,
    };
    let path = &contexts.get(&alias)?.path;
    Ok(ui::print(|page| page.line(path))?)
}

fn delete(alias: &str) -> Result<()> {
    Contexts::update(|contexts| contexts.remove(alias))?;
    ui::note(format_args!("deleted the context \"{alias}\""));
    Ok(())
}

fn set_parent(alias: &str, parent: &str) -> Result<()> {
    let parent = Contexts::update(|contexts| {
        let context = contexts.get(alias)?.clone().above(parent);
        let parent = context.parent.clone();
        contexts.put(alias, context).map(|()| parent)
    })?;
    match parent {
        Some(parent) => ui::note(format_args!("\"{alias}\" is layered above \"{parent}\"")),
        None => ui::note(format_args!("\"{alias}\" has no parent")),
    }
    Ok(())
}
