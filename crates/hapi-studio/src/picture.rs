//! The pictures that pages embed, drawn when a browser asks for them.

use std::io::{self, Write};
use std::num::NonZeroU32;

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hapi_defs::picture::{AnimationFormat, Fault, Image, Input, MAX_FILE_SIZE};
use hapi_defs::picture::{Map, PreviewOptions, View};
use hapi_defs::{Error, Subject};
use hapi_vfs::GamePath;

use crate::failure::{Failure, Result};
use crate::html::Size;
use crate::routes::{Drawing, Picture, Scope, Thumbnail};
use crate::site::Site;
use crate::snapshot::Snapshot;

pub const PORTRAIT_SIDE: u32 = 512;
const THUMBNAIL_SIDE: u32 = 128;
const PREVIEW_SIDE: u32 = 1024;

/// What kind of picture a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Pcx,
    Jpeg,
    Sprites,
    Terrain,
    Model,
}

impl Medium {
    pub fn of(path: &GamePath) -> Option<Medium> {
        let media = [
            ("pcx", Medium::Pcx),
            ("jpg", Medium::Jpeg),
            ("jpeg", Medium::Jpeg),
            ("gaf", Medium::Sprites),
            ("tnt", Medium::Terrain),
            ("3do", Medium::Model),
        ];
        media.into_iter().find(|(extension, _)| path.has_extension(extension)).map(|(_, own)| own)
    }
}

/// A media type, and a file of that type.
type Encoded = (&'static str, Vec<u8>);

/// The copy of `path` in the source with this key, to draw from.
pub fn input<'a>(snapshot: &'a Snapshot, path: &str, key: &str) -> Result<Input<'a>> {
    let (entry, source) = (snapshot.copy(path, key)?, snapshot.catalog.id(key));
    let winner = snapshot.vfs().get(path).into_iter();
    let mut mounted = winner.flat_map(|winner| [winner].into_iter().chain(winner.overridden()));
    match mounted.find(|file| source.is_none_or(|id| file.source().id() == id)) {
        Some(file) => Ok(file.into()),
        None if entry.size() > MAX_FILE_SIZE => {
            Err(Error::Picture { file: path.to_owned(), fault: Fault::TooLarge }.into())
        }
        None => Ok(Input::Bytes(path.to_owned(), entry.read()?.into())),
    }
}

/// Terrain that loses goes with the settings of its own source, and not with the winner's.
pub fn map<'a>(snapshot: &'a Snapshot, terrain: Input<'a>, route: &Picture) -> Map<'a> {
    let wins = matches!(&terrain, Input::Game(file) if file.is_winner());
    let stem = route.path.rsplit_once('.').map_or("", |(stem, _)| stem);
    let map = snapshot.pictures().map(terrain);
    match input(snapshot, &format!("{stem}.ota"), &route.source) {
        Ok(settings) if !wins => map.with_settings(settings),
        _ => map,
    }
}

pub fn of_file(
    site: &Site,
    scope: Scope,
    route: &Picture,
    headers: &HeaderMap,
) -> Result<Response> {
    unless_cached(site, scope, headers, |snapshot| {
        let (pictures, input) = (snapshot.pictures(), input(snapshot, &route.path, &route.source)?);
        let mut out = Capped(Vec::new());
        match (Medium::of(&GamePath::new(&route.path)), route.drawing) {
            (Some(Medium::Sprites), _) => {
                let sequence = route.sequence.to_string();
                pictures.sprites(input)?.export(&sequence, AnimationFormat::Png, &mut out)?;
            }
            (Some(Medium::Model), Some(Drawing::Overhead)) => {
                return Ok(png(&pictures.model(input)?.overhead()?));
            }
            (Some(Medium::Model), _) => {
                return Ok(png(&pictures.model(input)?.portrait(PORTRAIT_SIDE)?));
            }
            (Some(Medium::Terrain), Some(Drawing::Minimap)) => {
                return Ok(png(&pictures.map(input).minimap()?));
            }
            (Some(Medium::Terrain), Some(Drawing::Heights)) => {
                return Ok(png(&pictures.map(input).heightmap(true)?));
            }
            (Some(Medium::Terrain), drawing) => {
                let max_size =
                    NonZeroU32::new(PREVIEW_SIDE).filter(|_| drawing != Some(Drawing::Full));
                let view = View { crop: None, max_size };
                let options = PreviewOptions { view, schema: route.schema, hide_starts: false };
                _ = map(snapshot, input, route).preview(
                    snapshot.definitions()?,
                    &options,
                    &mut out,
                )?;
            }
            (Some(Medium::Pcx | Medium::Jpeg) | None, _) => {
                let still = pictures.still(&input)?;
                return Ok((still.media_type, still.bytes));
            }
        }
        Ok(("image/png", out.0))
    })
}

/// A gallery links to a thumbnail without reading any art, so a definition that has none gets a
/// blank picture here. Its own page says why.
pub fn thumbnail(
    site: &Site,
    scope: Scope,
    route: &Thumbnail,
    headers: &HeaderMap,
) -> Result<Response> {
    unless_cached(site, scope, headers, |snapshot| {
        let (game, pictures) = (snapshot.definitions()?, snapshot.pictures());
        let definition = game.get(route.kind.parse().map_err(Failure::bad_address)?, &route.name);
        let on_page = || {
            let art = Subject::art(&route.art, &route.name, &snapshot.vfs().rules().profile);
            pictures.sprite_image(&art).ok()?
        };
        let own = || pictures.thumbnail(game, definition?, THUMBNAIL_SIDE).ok()?;
        let blank = || ("image/svg+xml", include_bytes!("assets/blank.svg").to_vec());
        let image = (!route.art.is_empty()).then(on_page).flatten().or_else(own);
        Ok(image.as_ref().map_or_else(blank, png))
    })
}

fn png(image: &Image) -> Encoded {
    ("image/png", image.to_png())
}

/// Draws only if the browser lacks this snapshot's picture.
fn unless_cached(
    site: &Site,
    scope: Scope,
    request: &HeaderMap,
    draw: impl FnOnce(&Snapshot) -> Result<Encoded>,
) -> Result<Response> {
    let has = |name: &str, value: &str| request.get(name).is_some_and(|own| own == value);
    // The page that embeds a picture has just looked at the disk, and it embeds dozens.
    let last = has("sec-fetch-dest", "image").then(|| site.last_snapshot(scope)).flatten();
    let snapshot = last.map_or_else(|| site.snapshot(scope), Ok)?;
    let tag = format!("\"{:x}\"", snapshot.id);
    let validator = [(header::ETAG, tag.as_str()), (header::CACHE_CONTROL, "private, no-cache")];
    if has("if-none-match", &tag) {
        return Ok((StatusCode::NOT_MODIFIED, validator).into_response());
    }
    let (media_type, bytes) = draw(&snapshot)?;
    Ok((validator, [(header::CONTENT_TYPE, media_type)], bytes).into_response())
}

/// A picture in memory. A small file can describe a vast one.
struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.0.len() + bytes.len()) as u64 > MAX_FILE_SIZE {
            let limit = Size(MAX_FILE_SIZE);
            return Err(io::Error::other(format!("its picture is past the limit of {limit}")));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
