//! A unit or a map as an archive of its own, with all that it needs.

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use hapi_defs::{Error, Lack, LiftOptions};
use maud::html;

use crate::download::save_as;
use crate::failure::{Failure, Result};
use crate::html::{Icon, Pager, count, first_few};
use crate::routes::{Lift, Route, Scope};
use crate::site::Site;

pub fn download(site: &Site, scope: Scope, route: &Lift, _: &HeaderMap) -> Result<Response> {
    let snapshot = site.snapshot(scope)?;
    let (game, kind) = (snapshot.definitions()?, route.kind.parse().map_err(Failure::bad_address)?);
    let name = game.require(kind, &route.name)?.name.as_str();
    let file_name = format!("{name}.ufo");
    let options = LiftOptions { incomplete: route.incomplete, ..LiftOptions::default() };
    match hapi_defs::Lift::plan(game, kind, &[name], &file_name, options, &()) {
        Ok(lift) => Ok((save_as(&file_name), lift.as_bytes().to_vec()).into_response()),
        Err(Error::Incomplete(lacks)) => {
            Err(incomplete(name, &lacks, &Lift { incomplete: true, ..route.clone() }.href(scope)))
        }
        Err(error) => Err(Failure::caused("The archive cannot be made", &error)),
    }
}

fn incomplete(name: &str, lacks: &[Lack], anyway: &str) -> Failure {
    let cause = format!("This game lacks {} that {name} needs.", count(lacks.len(), "thing"));
    Failure::bad_data("The archive would be incomplete", cause).offering(html! {
        ul.card.entries { (first_few(lacks, Pager::ROWS, |lack| html! { (lack) })) }
        a.button.primary href=(anyway) { (Icon::Download) "Download it anyway" }
    })
}
