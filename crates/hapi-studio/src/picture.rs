//! PCX members, converted to PNG for the browser.

use std::fmt::Display;

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use hapi_archive::Entry;
use hapi_formats::pcx::Pcx;

use crate::failure::{Failure, Result};
use crate::html::Size;
use crate::routes::{self, Scope};
use crate::site::Site;

const LARGEST_FILE: u64 = 64 << 20;

pub fn decode(file: Entry<'_>) -> Result<Pcx> {
    if file.size() > LARGEST_FILE {
        return Err(unshowable(format_args!("it is larger than {}", Size(LARGEST_FILE))));
    }
    Pcx::decode(&file.read()?).map_err(unshowable)
}

pub fn png(site: &Site, scope: Scope, route: &routes::Picture, _: &HeaderMap) -> Result<Response> {
    let picture = decode(site.snapshot(scope)?.copy(&route.path, &route.source)?)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], picture.image.to_png()).into_response())
}

fn unshowable(cause: impl Display) -> Failure {
    Failure::bad_data("This picture cannot be shown", format_args!("The cause: {cause}."))
}
