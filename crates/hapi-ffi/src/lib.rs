//! A C interface to a mounted game folder, for tools in C, C++, C#, Java or Python.
//!
//! `include/hapi.h` declares it, and opens with the rules that every function follows. A Rust
//! program should use `hapi-vfs` instead.
//!
//! # Safety
//!
//! Every `unsafe` function here asks the same of its caller. A string is NULL or ends in a NUL, a
//! list of strings is NULL or ends in a NULL, and a buffer has room for the length given with it.
//! A value that is freed came from this library, unchanged, and is freed once.

#![expect(unsafe_code, reason = "C passes raw pointers, and looks functions up by name")]
#![expect(clippy::missing_safety_doc, reason = "the crate's page gives the one contract")]

mod boundary;
mod bytes;
mod error;
mod files;
mod mount;
mod options;
mod reader;
mod report;

pub use bytes::{HapiBytes, hapi_bytes_free};
pub use error::{HapiCode, HapiError, hapi_error_code, hapi_error_free, hapi_error_message};
pub use files::{
    HapiEntry, HapiFile, HapiList, hapi_list, hapi_list_free, hapi_lookup, hapi_read,
    hapi_read_text,
};
pub use mount::{HapiVfs, hapi_is_stale, hapi_mount, hapi_version, hapi_vfs_free};
pub use reader::{HapiReader, hapi_open, hapi_reader_free, hapi_reader_read, hapi_reader_read_at};
pub use report::hapi_report;
