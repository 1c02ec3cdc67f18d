//! `kbot mcp`.

use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use hapi_context::Contexts;
use hapi_mcp::{HttpListener, Server};
use hapi_vfs::{GamePath, Limits, Vfs};

use crate::status::Status;
use crate::ui;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
It touches only the folders of --game-data and --mount or, with neither, those of the contexts.

Example:
  kbot mcp --game-data ta=C:\\Games\\TA --mount C:\\Work")]
pub struct Args {
    /// A game folder; may be repeated, and the first is the default
    #[arg(long, value_name = "[NAME=]PATH")]
    game_data: Vec<PathBuf>,
    /// A further folder to read archives in and extract to; may be repeated
    #[arg(long, value_name = "DIR")]
    mount: Vec<PathBuf>,
    /// Serve HTTP instead of stdio: PORT for this computer alone, or HOST:PORT
    #[arg(long, value_name = "ADDR")]
    http: Option<String>,
    /// A further name or address by which HTTP clients call this computer; may be repeated
    #[arg(long, value_name = "HOST", requires = "http")]
    allow_host: Vec<String>,
}

impl Args {
    pub fn run(self, limits: Limits) -> Result<Status> {
        let mut server = Server::default();
        server.set_limits(limits);
        server.set_contexts(Contexts::load);
        if self.game_data.is_empty() && self.mount.is_empty() {
            add_contexts(&mut server)?;
        }
        let games = self.game_data.iter().flat_map(|list| split_list(list));
        for (index, game) in games.enumerate() {
            let (name, folder) = split_name(&game);
            let folder = path::absolute(folder)?;
            let name = name.map_or_else(|| default_name(&folder), String::from);
            server.add_game(&name, Vfs::builder(&folder).limits(limits), [&folder])?;
            if index == 0 {
                server.set_default_game(&name);
            }
        }
        self.mount
            .iter()
            .flat_map(|list| split_list(list))
            .try_for_each(|dir| server.add_folder(dir))?;

        match &self.http {
            Some(address) => server.serve_http(listen(address, &self.allow_host)?)?,
            None => {
                if io::stdin().is_terminal() {
                    ui::note("waiting for an MCP client on stdin; Ctrl-C stops");
                }
                server.serve_stdio()?;
            }
        }
        Ok(Status::Success)
    }
}

fn listen(address: &str, hosts: &[String]) -> Result<HttpListener> {
    let mut listener = HttpListener::bind(address)?;
    hosts.iter().for_each(|host| listener.allow_host(host));
    ui::note(format_args!("serving MCP at {}", listener.url()));
    if !listener.address().ip().is_loopback() {
        ui::warning("there is no password: whoever reaches this address can use the folders");
    }
    Ok(listener)
}

fn add_contexts(server: &mut Server) -> Result<()> {
    let contexts = Contexts::load()?;
    // Even a context that has gone stays the default, so that no other game answers for it.
    contexts.active().err().iter().for_each(ui::warning);
    if let Some(alias) = contexts.wanted() {
        server.set_default_game(&alias);
    }
    for (alias, _) in contexts.iter() {
        if let Err(error) = server.add_context(&contexts, alias) {
            ui::warning(format_args!("\"{alias}\" is not served: {error:#}"));
        }
    }
    if contexts.iter().next().is_none() {
        ui::warning("no folder may be touched; use --game-data, or add a context with `kbot ctx`");
    }
    Ok(())
}

/// Splits at commas as the Go tool does, unless the comma is part of a folder's name.
fn split_list(list: &Path) -> Vec<PathBuf> {
    match list.to_str().filter(|_| !split_name(list).1.is_dir()) {
        Some(list) => list.split_terminator(',').map(PathBuf::from).collect(),
        None => vec![list.to_owned()],
    }
}

/// Splits `[NAME=]PATH`, unless the sign is part of a folder's name.
fn split_name(game: &Path) -> (Option<&str>, &Path) {
    match game.to_str().and_then(|game| game.split_once('=')).filter(|_| !game.is_dir()) {
        Some((name, folder)) => (Some(name).filter(|name| !name.is_empty()), Path::new(folder)),
        None => (None, game),
    }
}

fn default_name(folder: &Path) -> String {
    let name = GamePath::from_file_name(folder).to_string();
    if name.is_empty() { "game".into() } else { name }
}
