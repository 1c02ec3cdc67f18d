//! The `key=value` options of a mount.

use std::fmt::Display;
use std::str::FromStr;

use hapi_context::parse_limit;
use hapi_vfs::archive::Name;
use hapi_vfs::{Builder, Game, Limits, Order, Profile};

use crate::error::Failure;

pub(crate) fn apply(mut builder: Builder, options: &[&str]) -> Result<Builder, Failure> {
    let mut limits = Limits::default();
    for option in options {
        builder = set(builder, &mut limits, option)
            .map_err(|cause| Failure::Argument(format!("option `{option}`: {cause}")))?;
    }
    Ok(builder.limits(limits))
}

fn set(builder: Builder, limits: &mut Limits, option: &str) -> Result<Builder, String> {
    let (key, value) = option.split_once('=').ok_or("expected key=value")?;
    Ok(match key {
        "game" => builder.game(pick(
            value,
            [("totala", Game::TotalAnnihilation), ("takingdoms", Game::Kingdoms)],
        )?),
        "order" => builder.order(pick(value, [Order::Overlay, Order::Newest].map(|it| (it, it)))?),
        "profile" => {
            builder.profile(pick(value, Profile::built_in().map(|it| (it.name.clone(), it)))?)
        }
        "profile-toml" => {
            builder.profile(Profile::from_toml("custom", value).map_err(|error| error.to_string())?)
        }
        "language" => builder.language(parse(value)?),
        "first-scan" => builder.first_scan(parse(value)?),
        "parent" => builder.parent(value),
        "disc" => builder.disc(value),
        "with" => builder.with(value),
        "without" => builder.without(value),
        "limit" => {
            let (limit, max) = parse_limit(value).map_err(|error| error.to_string())?;
            *limits = limits.with(limit, max);
            builder
        }
        _ => return Err("there is no such option".into()),
    })
}

fn parse<T: FromStr<Err: Display>>(value: &str) -> Result<T, String> {
    value.parse().map_err(|error: T::Err| error.to_string())
}

/// The choice of that name, or a message that lists the names.
pub(crate) fn pick<T>(
    name: &str,
    choices: impl IntoIterator<Item = (impl Display, T)>,
) -> Result<T, String> {
    let mut names = Vec::new();
    for (own, choice) in choices {
        let own = own.to_string();
        if Name(&own) == Name(name) {
            return Ok(choice);
        }
        names.push(own);
    }
    Err(format!("expected one of {}", names.join(", ")))
}
