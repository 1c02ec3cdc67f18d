//! A local site that shows a Total Annihilation game folder, its layers and its problems.
//!
//! ```no_run
//! use hapi_studio::Studio;
//! use hapi_vfs::Vfs;
//!
//! let server = Studio::new(Vfs::builder("C:/Games/TA")).workspace("C:/Work/my-units").bind(8100)?;
//! println!("{}", server.url());
//! server.run()?;
//! # Ok::<(), hapi_studio::Error>(())
//! ```
//!
//! Pages are rendered from the reports of `hapi-vfs` and `hapi-defs`, and follow changes on disk.
//! The site listens on loopback only, runs no script, and writes nothing.

mod catalog;
mod download;
mod failure;
mod guard;
mod html;
mod lift;
mod packed;
mod pages;
mod picture;
mod router;
mod routes;
mod search;
mod server;
mod site;
mod snapshot;
mod sound;

pub use server::{Error, Server, Studio};
