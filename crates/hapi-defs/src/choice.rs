//! Reading one of a fixed set of words, as users type it.

use std::fmt::Display;

use crate::Name;

/// A name that is not among those allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected one of {0}")]
pub struct UnknownName(String);

/// The one of `all` that displays as `name`, in any case.
pub(crate) fn parse_choice<T: Copy + Display>(all: &[T], name: &str) -> Result<T, UnknownName> {
    let names: Vec<String> = all.iter().map(T::to_string).collect();
    let index = names.iter().position(|choice| Name(choice) == Name(name));
    index.map(|index| all[index]).ok_or_else(|| UnknownName(names.join(", ")))
}
