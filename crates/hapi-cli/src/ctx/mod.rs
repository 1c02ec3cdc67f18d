//! `kbot ctx`: named game folders.

mod add;
mod contexts;
mod here;
mod list;
mod store;

use anyhow::{Context as _, Result};

pub use self::contexts::Contexts;
use self::contexts::{Context, OVERRIDE, overriding_alias, trimmed};
#[cfg(feature = "mcp")]
pub use self::list::Row;
pub use self::store::{decode_settings, load};
use crate::status::Status;
use crate::ui::{self, Format};

/// What stands for a parent's alias to say that there is none.
const NO_PARENT: &str = "none";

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
            Command::SetParent { alias, parent } => set_parent(&alias, parent_alias(&parent)),
            Command::Here => here::run(),
        }?;
        Ok(Status::Success)
    }
}

fn switch_to(alias: &str) -> Result<()> {
    store::update(|contexts| contexts.set_current(alias))?;
    announce_current(alias);
    Ok(())
}

fn announce_current(alias: &str) {
    ui::note(format_args!("\"{alias}\" is the current context"));
    if let Some(other) = overriding_alias().filter(|other| other != alias) {
        ui::warning(format_args!("{OVERRIDE} still selects \"{other}\""));
    }
}

fn print_path(alias: Option<String>) -> Result<()> {
    let contexts = load()?;
    let alias = match alias {
        Some(alias) => alias,
        None => contexts.active()?.context("no context is current; see `kbot ctx use`")?,
    };
    let path = &contexts.get(&alias)?.path;
    Ok(ui::print(|page| page.line(path.display()))?)
}

fn delete(alias: &str) -> Result<()> {
    store::update(|contexts| contexts.remove(alias))?;
    ui::note(format_args!("deleted the context \"{alias}\""));
    Ok(())
}

fn set_parent(alias: &str, parent: Option<String>) -> Result<()> {
    let outcome = match &parent {
        Some(parent) => format!("\"{alias}\" is layered above \"{parent}\""),
        None => format!("\"{alias}\" has no parent"),
    };
    store::update(|contexts| {
        let context = Context { parent, ..contexts.get(alias)?.clone() };
        contexts.put(alias, context)
    })?;
    ui::note(outcome);
    Ok(())
}

fn parent_alias(text: &str) -> Option<String> {
    trimmed(text).filter(|alias| alias != NO_PARENT)
}
