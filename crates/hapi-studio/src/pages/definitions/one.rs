//! The page of one unit, weapon, feature or map.

use hapi_defs::{Category, Definition, Definitions, Finding, Kind, Need, Needs, Selection};
use maud::{Markup, html};

use super::stats::summary;
use super::{lint, menu, needs, sources};
use crate::failure::{Failure, Result};
use crate::html::{Icon, Page, Pager, Section, Tone, badge, count, facts, notice, section};
use crate::pages::exhibits::{chip, subtitle, thumbnail, title, users};
use crate::pages::findings::{FINDINGS_PER_PAGE, cards, held_back, tone};
use crate::pages::pictures::Viewer;
use crate::pages::places::line_link;
use crate::routes::{self, File, Lift, Picture, Problems, Route};
use crate::snapshot::Snapshot;

const FIELDS_SHOWN: usize = 1000;

struct One<'a> {
    snapshot: &'a Snapshot,
    game: &'a Definitions,
    definition: &'a Definition,
    route: &'a routes::Definitions,
    needs: Needs,
}

pub fn page(
    snapshot: &Snapshot,
    game: &Definitions,
    definition: &Definition,
    route: &routes::Definitions,
) -> Result<Page> {
    let one = One { snapshot, game, definition, route, needs: game.needs(definition, &())? };
    let or_notice = |part: Result<Markup>| part.unwrap_or_else(|failure| failure.notice());
    let body = html! {
        (one.heading())
        @if definition.kind == Kind::Maps { (or_notice(one.map())) } @else { (one.profile()?) }
        @if let Some(own) = game.menu(&definition.name).filter(|_| definition.kind == Kind::Units) {
            (menu::pages(snapshot, game, own, route))
        }
        @match snapshot.lint(definition) {
            Ok(Some(found)) => (lint::card(snapshot, found, route)),
            Ok(None) => (or_notice(one.findings())),
            Err(failure) => (failure.notice()),
        }
        (needs::tree(snapshot, &one.needs, route))
        (sources::displaced(snapshot, definition, route))
    };
    Ok(Page::new(Section::Definitions(definition.kind), title(definition), body))
}

impl One<'_> {
    fn heading(&self) -> Markup {
        let One { snapshot, definition, .. } = *self;
        let Definition { kind, file, origin, line, .. } = definition;
        let key = if *kind == Kind::Maps { "missiondescription" } else { "description" };
        let is_news = |text: &str| ![title(definition), subtitle(definition)].contains(&text);
        let description = definition.value(key).filter(|text| is_news(text));
        let lift =
            Lift { kind: kind.to_string(), name: definition.name.clone(), incomplete: false };
        html! {
            header.heading.single {
                div {
                    nav.crumbs { a href=(routes::Definitions::all(*kind).href(snapshot.scope)) { (Section::Definitions(*kind).label()) } }
                    h1 { (title(definition)) " " small { (subtitle(definition)) } }
                    @if let Some(description) = description { p.lead { (description) } }
                    p.meta {
                        span { "Defined in " (line_link(snapshot, file, origin, Some(*line))) }
                        span { "From " (snapshot.link(origin)) }
                    }
                }
                @if matches!(kind, Kind::Units | Kind::Maps) {
                    a.button href=(lift.href(snapshot.scope)) title="An archive with all that it needs" {
                        (Icon::Download) "Download as .ufo"
                    }
                }
            }
        }
    }

    fn map(&self) -> Result<Markup> {
        let terrain = self.needs.needs.iter().find(|need| need.kind == Category::Terrain);
        let missing = || Failure::bad_data("This map cannot be shown", "Its terrain is missing.");
        let path =
            terrain.and_then(|need| need.location.as_ref()).ok_or_else(missing)?.file.to_string();
        let href = |features| {
            routes::Definitions { features, ..self.route.clone() }.href(self.snapshot.scope)
        };
        let picture = Picture { path, ..Picture::default() };
        Ok(Viewer::new(self.snapshot, picture, self.route.features, &href)?.show()?.in_columns())
    }

    fn profile(&self) -> Result<Markup> {
        let One { snapshot, game, definition, route, .. } = *self;
        let used_by = game.used_by(definition.kind, &definition.name, &())?;
        let is_built = definition.kind == Kind::Units
            && used_by.used_by.iter().all(|user| user.page.is_some());
        let href = |users| routes::Definitions { users, ..route.clone() }.href(snapshot.scope);
        Ok(html! {
            .columns.profile {
                (self.portrait())
                div {
                    (self.stats())
                    (self.weapons()?)
                    (users(snapshot, game, if is_built { "Built by" } else { "Used by" }, &used_by, route.users, href))
                }
            }
        })
    }

    /// Its model, with a unit's build picture beside that, or else its sprite.
    fn portrait(&self) -> Markup {
        let One { snapshot, game, definition, .. } = *self;
        let is_own_model =
            |need: &&Need| need.kind == Category::Model && need.depth == 1 && need.resolved;
        let model =
            self.needs.needs.iter().find(is_own_model).and_then(|need| need.location.as_ref());
        let has_picture = definition.kind == Kind::Units
            && matches!(snapshot.pictures().build_picture(definition), Ok(Some(_)));
        html! {
            figure.card.portrait {
                @if let Some(model) = model {
                    @let picture = Picture { path: model.file.to_string(), ..Picture::default() };
                    a.well href=(File::winner(&model.file).href(snapshot.scope)) { img src=(picture.href(snapshot.scope)) alt="Its model"; }
                    @if has_picture { .inset { (thumbnail(snapshot, definition)) } }
                } @else {
                    .well.flat { (thumbnail(snapshot, definition)) }
                }
                @match snapshot.pictures().thumbnail(game, definition, 1) {
                    Ok(Some(_)) => {},
                    Ok(None) => figcaption.faint { "The game has no picture of it." },
                    Err(error) => figcaption.faint { (error) },
                }
            }
        }
    }

    fn stats(&self) -> Markup {
        let definition = self.definition;
        let text = |key| definition.value(key).map(String::from);
        let footprint =
            text("footprintx").zip(text("footprintz")).map(|(x, z)| format!("{x} × {z}"));
        let words = [
            ("ID", definition.id.map(|id| id.to_string())),
            ("Footprint", footprint),
            ("Side", text("side")),
            ("World", text("world")),
            ("Category", text("category").filter(|_| definition.kind == Kind::Features)),
        ];
        let words = words.into_iter().filter_map(|(label, value)| Some((label, value?)));
        let fields = definition.outline();
        html! {
            section.card.stats {
                (facts(summary(definition, None, usize::MAX).into_iter().chain(words)))
                details {
                    summary { "All " (count(fields.len(), "field")) }
                    dl.fields { @for (key, value) in fields.iter().take(FIELDS_SHOWN) { div { dt { (key) } dd { (value) } } } }
                    @if fields.len() > FIELDS_SHOWN { p.faint { "Its file has the rest." } }
                }
            }
        }
    }

    fn weapons(&self) -> Result<Markup> {
        let One { snapshot, game, definition, .. } = *self;
        let mut weapons = game.references(definition)?;
        weapons.retain(|reference| reference.to.category == Category::Weapon);
        let list = html! {
            ul.chips.long { @for reference in &weapons {
                @let weapon = game.get(Kind::Weapons, reference.to.name());
                (chip(snapshot, game, Kind::Weapons, reference.to.name(), html! {
                    (reference.key.as_deref().unwrap_or_default())
                    @for (label, value) in weapon.map(|own| summary(own, None, 3)).unwrap_or_default() {
                        " · " (label) " " (value)
                    }
                }))
            } }
        };
        Ok(
            html! { @if !weapons.is_empty() { (section("weapons", "Weapons", weapons.len(), list)) } },
        )
    }

    fn findings(&self) -> Result<Markup> {
        let One { snapshot, route, .. } = *self;
        let all = snapshot.check()?.select(&Selection {
            notes: true,
            held_back: true,
            ..Selection::default()
        });
        let concerns = self.needs.concerns();
        let (held, listed): (Vec<&Finding>, Vec<_>) = all
            .into_iter()
            .filter(|finding| concerns(finding))
            .partition(|finding| finding.held_back);
        let pager = Pager::new(listed.len(), FINDINGS_PER_PAGE, route.findings);
        let more = Problems { held: true, ..Problems::default() };
        Ok(html! {
            @if !listed.is_empty() {
                h2.shelf #findings { (badge(tone(listed[0].severity), count(listed.len(), "finding"))) " on it and what it needs" }
                (cards(snapshot, pager.of(&listed)))
                (pager.links(|findings| routes::Definitions { findings, ..route.clone() }.href(snapshot.scope) + "#findings"))
            } @else if held.is_empty() {
                (notice(Tone::Good, "No findings", "The check found nothing wrong with it, or with what it needs."))
            }
            @if !held.is_empty() { (held_back(held.len(), &more.href(snapshot.scope))) }
        })
    }
}
