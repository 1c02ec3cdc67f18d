//! Starting the site.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::serve::ListenerExt;
use hapi_context::Invocation;
use hapi_vfs::Builder;

use crate::catalog::Holder;
use crate::router::router;
use crate::routes::{self, Route, Scope};
use crate::site::Site;

/// Why the studio could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game folder cannot be mounted.
    #[error(transparent)]
    Mount(#[from] hapi_vfs::Error),
    /// The workspace is missing, or is a file.
    #[error("{}: the workspace must be a folder that holds the mod's files", .0.display())]
    Workspace(PathBuf),
    /// The port is taken or forbidden.
    #[error("cannot listen on port {port}: {cause}")]
    Listen {
        /// The port asked for.
        port: u16,
        /// The host's answer.
        cause: io::Error,
    },
    /// The host refused something else that a server needs.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What to show.
#[derive(Clone, Debug)]
#[must_use]
pub struct Studio {
    game: Builder,
    workspace: Option<PathBuf>,
    invocation: Option<Invocation>,
}

impl Studio {
    /// A site for the game folder that `game` mounts. With no folder and no archive to show, it
    /// tells a player how to start.
    pub fn new(game: Builder) -> Studio {
        Studio { game, workspace: None, invocation: None }
    }

    /// Offers this folder as a mod, to preflight and to download as a `.ufo`.
    pub fn workspace(mut self, folder: impl AsRef<Path>) -> Studio {
        self.workspace = Some(folder.as_ref().to_owned());
        self
    }

    /// Sets how advised commands name the game. By default they name its folder, and no option.
    pub fn invocation(mut self, invocation: Invocation) -> Studio {
        self.invocation = Some(invocation);
        self
    }

    /// Mounts the game folder, and listens on `port` of 127.0.0.1. Port 0 picks a free one.
    pub fn bind(self, port: u16) -> Result<Server, Error> {
        if let Some(folder) = self.workspace.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Error::Workspace(folder.clone()));
        }
        let site = Site::new(self.game, self.workspace, self.invocation);
        site.installed()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|cause| Error::Listen { port, cause })?;
        Ok(Server { address: listener.local_addr()?, listener, site: Arc::new(site) })
    }
}

/// A studio that is listening. Requests wait until it [`run`](Self::run)s.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    listener: TcpListener,
    site: Arc<Site>,
}

impl Server {
    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address of the home page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// The address of the page about the archive at `host_path` or, if the game has no such
    /// archive, of the home page.
    pub fn url_of(&self, host_path: &Path) -> String {
        let wanted = host_path.canonicalize().ok();
        let is_wanted =
            |own: &Holder<'_>| wanted.is_some() && own.host_path().canonicalize().ok() == wanted;
        let page = self.site.installed().ok().and_then(|snapshot| {
            let holder = Holder::all(snapshot.vfs()).find(is_wanted)?;
            Some(routes::Archive::named(snapshot.catalog.key(holder.id())).href(Scope::Installed))
        });
        page.map_or_else(|| self.url(), |page| format!("http://{}{page}", self.address))
    }

    /// Serves until the process ends. It blocks, so call it outside any async runtime.
    pub fn run(self) -> Result<(), Error> {
        self.listener.set_nonblocking(true)?;
        // The reports are made while the user is still opening a browser.
        let first = self.site.installed()?;
        std::thread::Builder::new().spawn(move || first.prepare())?;
        // One thread is enough for the sockets, since pages are made on the blocking pool.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // A download's head and body are separate writes, which Nagle's algorithm would delay.
            let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
            Ok(axum::serve(listener, router(self.site)).await?)
        })
    }
}
