//! Switches with a value, such as `--force=true`, which scripts for the Go tool use.

use std::ffi::OsString;

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};

/// Turns the `--switch=true` that `error` is about into `--switch`, or removes a `--switch=false`.
/// It gives `None` if the error is about something else. Since this starts from the parser's error,
/// no switch has to be declared with a value, which would clutter the help.
pub fn rewrite(arguments: &mut Vec<OsString>, error: &clap::Error) -> Option<()> {
    let switch = error.get(ContextKind::InvalidArg)?.to_string();
    let value = error.get(ContextKind::InvalidValue)?.to_string();
    let typed = format!("{switch}={value}");
    let index = arguments.iter().position(|argument| *argument == *typed);
    let index = index.filter(|_| error.kind() == ErrorKind::TooManyValues)?;
    if BoolishValueParser::new().parse_ref(&clap::Command::new(""), None, value.as_ref()).ok()? {
        arguments[index] = switch.into();
    } else {
        arguments.remove(index);
    }
    Some(())
}
