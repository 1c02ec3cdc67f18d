//! A safety limit, as a user sets it.

use hapi_archive::{Limit, Name};

use crate::{Error, Result};

/// The limit and the value in `NAME=N`, which is also how advice spells them.
pub fn parse_limit(text: &str) -> Result<(Limit, u64)> {
    let (name, value) = text.split_once('=').ok_or(Error::UnfitLimit)?;
    let limit = Limit::ALL.into_iter().find(|limit| Name(limit.name()) == Name(name));
    Ok((limit.ok_or(Error::UnknownLimit)?, value.parse().map_err(|_| Error::UnfitLimit)?))
}
