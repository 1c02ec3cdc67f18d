use std::ffi::OsString;

use crate::status::{Status, UsageError};
use crate::ui;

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
