//! How a command ends.

use std::ffi::OsString;
use std::fmt::Display;
use std::process::ExitCode;

use crate::ui;

/// The exit code of a command that ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[must_use]
pub enum Status {
    Success = 0,
    /// Something failed and has been reported. The rest was done.
    Failure = 1,
    Usage = 2,
}

impl Status {
    pub fn failure_if(has_failed: bool) -> Status {
        if has_failed { Status::Failure } else { Status::Success }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}

/// Wrong usage that the argument parser cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

impl UsageError {
    pub fn new(message: impl Display) -> UsageError {
        UsageError(message.to_string())
    }
}

/// Reports the error that a command ended with, if any.
pub fn conclude(result: anyhow::Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        ui::error(format_args!("{error:#}"));
        error.chain().find_map(hapi_context::remedy_of).iter().for_each(ui::advise);
        // Windows reads the \" at the end of "C:\Games\TA\" as part of the path.
        let has_quote = |argument: OsString| argument.as_encoded_bytes().contains(&b'"');
        if cfg!(windows) && std::env::args_os().any(has_quote) {
            ui::note(
                "an argument holds a quotation mark; leave out any backslash before a closing one",
            );
        }
        if error.is::<UsageError>() { Status::Usage } else { Status::Failure }
    })
}
