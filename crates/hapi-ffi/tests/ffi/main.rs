//! The C interface, called from Rust. `.ci/checks/ffi` calls it from C and Python.

#![expect(unsafe_code, reason = "these are calls to a C interface")]

mod calls;
mod header;
