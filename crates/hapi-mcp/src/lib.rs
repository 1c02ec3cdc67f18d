//! A [Model Context Protocol](https://modelcontextprotocol.io) server for Total Annihilation
//! archives and game folders.
//!
//! It touches only the folders that it is given, and bounds every reply.
//!
//! ```no_run
//! use hapi_mcp::Server;
//! use hapi_vfs::Vfs;
//!
//! let mut server = Server::default();
//! server.add_game("ta", Vfs::builder("C:/Games/TA"), ["C:/Games/TA"])?;
//! server.serve_stdio()?;
//! # Ok::<(), hapi_mcp::Error>(())
//! ```

mod error;
mod game;
mod http;
mod page;
mod protocol;
mod reply;
mod sandbox;
mod server;
mod stdio;
mod tools;

pub use error::{Error, Result};
pub use http::HttpListener;
pub use reply::{Picture, Reply};
pub use server::Server;
