//! How a command ends.

use std::fmt::Display;
use std::process::ExitCode;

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
