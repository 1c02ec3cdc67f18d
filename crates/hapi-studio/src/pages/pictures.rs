//! What a picture file looks like, as its own page, Layering and a map's page show it.

use std::collections::HashSet;

use hapi_defs::picture::{AnimationFormat, Fault, Input, MapDescription, SequenceSummary};
use hapi_defs::{Category, Error, Kind, Name};
use hapi_formats::pcx::Pcx;
use maud::{Markup, html};

use super::exhibits::{chip, held_by};
use crate::failure::Result;
use crate::html::{
    DEEPEST_INDENT, Pager, Tone, badge, count, empty, facts, listed, notice, number, section,
};
use crate::picture::{Medium, PORTRAIT_SIDE, input, map};
use crate::routes::{Drawing, File, PageNumber, Picture, Route};
use crate::snapshot::Snapshot;

/// A small picture is enlarged to about this many pixels.
const STAGE: u32 = 384;

/// One copy of a picture file.
pub struct Viewer<'a> {
    snapshot: &'a Snapshot,
    input: Input<'a>,
    route: Picture,
    /// The page of its list of sequences, pieces or features, and the address of any other.
    page: PageNumber,
    page_href: &'a dyn Fn(PageNumber) -> String,
}

/// A picture, and the cards that say what it is made of.
pub struct Shown {
    pub picture: Markup,
    pub details: Markup,
}

impl Shown {
    fn alone(picture: Markup) -> Shown {
        Shown { picture, details: html! {} }
    }

    pub fn in_columns(&self) -> Markup {
        let card = html! { figure.card { (self.picture) } };
        html! {
            @if self.details.0.is_empty() { (card) } @else { .columns { (card) div { (self.details) } } }
        }
    }
}

impl<'a> Viewer<'a> {
    pub fn new(
        snapshot: &'a Snapshot,
        route: Picture,
        page: PageNumber,
        page_href: &'a dyn Fn(PageNumber) -> String,
    ) -> Result<Viewer<'a>> {
        let input = input(snapshot, &route.path, &route.source)?;
        Ok(Viewer { snapshot, input, route, page, page_href })
    }

    pub fn show(&self) -> Result<Shown> {
        match Medium::of(&self.route.path.as_str().into()) {
            Some(Medium::Sprites) => self.sprites().map(Shown::alone),
            Some(Medium::Terrain) => self.terrain(),
            Some(Medium::Model) => self.model(),
            Some(Medium::Pcx | Medium::Jpeg) | None => self.still().map(Shown::alone),
        }
    }

    fn src(&self, drawing: Option<Drawing>) -> String {
        Picture { drawing, ..self.route.clone() }.href(self.snapshot.scope)
    }

    fn still(&self) -> Result<Markup> {
        self.snapshot.pictures().still(&self.input)?;
        let bytes = self.snapshot.copy(&self.route.path, &self.route.source)?.read()?;
        let Ok(Pcx { image, colours, .. }) = Pcx::decode(&bytes) else {
            return Ok(html! {
                .stage.chequered { img src=(self.src(None)) alt=(self.input); }
                figcaption.meta { "JPEG" }
            });
        };
        let (width, height) = image.size();
        let zoom = (STAGE / width.max(height)).clamp(1, 8);
        Ok(html! {
            .stage.chequered { img src=(self.src(None)) alt=(self.input) width=(width * zoom) height=(height * zoom); }
            figcaption.meta {
                span { (width) " × " (height) " pixels" }
                span { @match colours { Some(colours) => { (colours) " colours" }, None => "True colour" } }
                @if zoom > 1 { span { "Shown at " (zoom) "×" } }
            }
        })
    }

    fn sprites(&self) -> Result<Markup> {
        let sprites = self.snapshot.pictures().sprites(self.input.clone())?;
        let sequences = sprites.list()?.sequences;
        let pager = Pager::new(sequences.len(), Pager::PICTURES, self.page);
        // With no room to write in, an export stops after its checks and before it draws.
        let fault = |sequence: &SequenceSummary| match sprites.export(
            &sequence.number.to_string(),
            AnimationFormat::Png,
            &mut [][..],
        ) {
            Err(Error::Picture { fault, .. }) => Some(fault),
            _ => None,
        };
        let shown = Vec::from_iter(pager.of(&sequences).iter().map(|own| (own, fault(own))));
        Ok(html! {
            @if sequences.is_empty() { (empty("No sequences", "The file is sound, and holds none.")) }
            @if let Some((_, Some(Fault::UnknownPalette))) = shown.first() {
                (notice(Tone::Caution, "Its palette is not known", "No .pcx file has its name, so only the names are shown."))
            }
            ul.gallery.sprites { @for (sequence, fault) in shown {
                @let src = Picture { sequence: sequence.number, ..self.route.clone() }.href(self.snapshot.scope);
                li { a.exhibit href=[fault.is_none().then_some(&src)] {
                    @if fault.is_none() { img src=(src) alt="" loading="lazy"; }
                    b { (sequence.name) }
                    small {
                        (count(sequence.frames, "frame"))
                        @if sequence.frames > 1 {
                            (format_args!(", {:.1} s", sequence.duration_sec))
                            @if !sequence.loops { ", plays once" }
                        }
                    }
                    @if let Some(fault) = fault.filter(|fault| !matches!(fault, Fault::UnknownPalette)) {
                        small.bad { (fault) }
                    }
                } }
            } }
            (pager.links(self.page_href))
        })
    }

    fn model(&self) -> Result<Shown> {
        let (snapshot, model) =
            (self.snapshot, self.snapshot.pictures().model(self.input.clone())?);
        let (about, (width, height)) = (model.describe(), model.overhead()?.size());
        let is_kingdoms = matches!(snapshot.definitions(), Err(Error::Kingdoms));
        let picture = html! {
            .stage.well {
                img src=(self.src(None)) alt=(self.input) width=(PORTRAIT_SIDE) height=(PORTRAIT_SIDE);
                @if !is_kingdoms {
                    img src=(self.src(Some(Drawing::Overhead))) alt="From above" title="From above, at its size in the game"
                        width=(width) height=(height);
                }
            }
            figcaption.meta {
                span { (count(about.pieces.len(), "piece")) }
                span { (count(about.pieces.iter().map(|piece| piece.faces).sum(), "face")) }
                @if is_kingdoms { span { "Its palette is not known, so only its shape is right." } }
            }
        };
        // The three lists share one page number, since no real model fills a page of any of them.
        let pager = |total| Pager::new(total, Pager::ROWS, self.page);
        let (pieces, textures) = (pager(about.pieces.len()), pager(about.textures.len()));
        let warnings = Vec::from_iter(
            about.warnings.iter().map(|text| html! { span.sentence { (text) "." } }),
        );
        let details = html! {
            (listed(Tone::Caution, "Numbers that are out of range", &warnings, self.page, self.page_href))
            (section("pieces", "Pieces", about.pieces.len(), html! {
                table.tree { tbody { @for piece in pieces.of(&about.pieces) { tr {
                    td.wide data-depth=(piece.depth.min(DEEPEST_INDENT)) { (piece.name) }
                    td.number { (count(piece.faces, "face")) }
                } } } }
                (pieces.links(self.page_href))
            }))
            (section("textures", "Textures", about.textures.len(), html! {
                table.tree { tbody { @for texture in textures.of(&about.textures) { tr {
                    td.wide { (texture.name) }
                    td.number { @match &texture.file {
                        Some(path) => a.place href=(File::winner(path).href(snapshot.scope)) { (path) },
                        None => @if !is_kingdoms { (badge(Tone::Caution, "missing")) },
                    } }
                } } } }
                (textures.links(self.page_href))
            }))
        };
        Ok(Shown { picture, details })
    }

    fn terrain(&self) -> Result<Shown> {
        let about = map(self.snapshot, self.input.clone(), &self.route).describe()?;
        let picture = html! {
            img.terrain src=(self.src(None)) alt={ "The map " (about.map) ", with its starts" };
            figcaption.meta {
                span { (about.width_px) " × " (about.height_px) " pixels" }
                @for (drawing, label) in [(Drawing::Full, "Full size"), (Drawing::Minimap, "Minimap"), (Drawing::Heights, "Heights")] {
                    a href=(self.src(Some(drawing))) { (label) }
                }
                span { "A feature with no art is outlined in magenta." }
            }
        };
        Ok(Shown { picture, details: html! { (self.settings(&about)) (self.features(&about)?) } })
    }

    fn settings(&self, about: &MapDescription) -> Markup {
        let all = [
            ("Players", about.players.clone()),
            ("Planet", about.planet.clone()),
            ("Cells", Some(format!("{} × {}", about.width_cells, about.height_cells))),
            ("Heights", Some(format!("{}–{}", about.min_height, about.max_height))),
            ("Sea level", Some(about.sea_level.to_string())),
            ("Tiles", Some(number(about.tiles as usize))),
        ];
        let pager = Pager::new(about.schemas.len(), Pager::PICTURES, self.page);
        html! {
            section.card.stats {
                (facts(all.into_iter().filter_map(|(label, value)| Some((label, value?)))))
                table.tree { tbody { @for schema in pager.of(&about.schemas) { tr {
                    @let preview = Picture { schema: Some(schema.number), ..self.route.clone() };
                    td { a.link href=(preview.href(self.snapshot.scope)) { "Schema " (schema.number) } }
                    td.wide.faint { (schema.kind.as_deref().unwrap_or_default()) }
                    td.number { (count(schema.starts, "start")) }
                } } } }
                (pager.links(self.page_href))
            }
        }
    }

    /// Those in the terrain and, for a map in force, those that only its schemas place.
    fn features(&self, about: &MapDescription) -> Result<Markup> {
        let (snapshot, game) = (self.snapshot, self.snapshot.definitions()?);
        let counted =
            about.features.iter().map(|own| (own.name.clone(), format!("× {}", number(own.count))));
        let mut features = Vec::from_iter(counted);
        let mut known: HashSet<_> = features.iter().map(|(name, _)| Name(name.clone())).collect();
        if let Input::Game(file) = &self.input {
            for map in held_by(snapshot, &file.path(), file.source().id()) {
                let named = game.references(map)?.into_iter().map(|reference| reference.to);
                let names =
                    named.filter(|to| to.category == Category::Feature).filter_map(|to| to.name);
                let added = names.filter(|name| known.insert(name.clone()));
                features.extend(added.map(|Name(name)| (name, "in a schema".to_owned())));
            }
        }
        let pager = Pager::new(features.len(), Pager::PICTURES, self.page);
        let list = html! {
            ul.chips { @for (name, note) in pager.of(&features) { (chip(snapshot, game, Kind::Features, name, note)) } }
            (pager.links(self.page_href))
        };
        Ok(section("features", "Features", features.len(), list))
    }
}
