//! A builder's pages, laid out as in the game. They are SVG because the content policy forbids
//! inline styles.

use hapi_defs::{Area, Button, Claim, Definitions, Kind, Menu, Page};
use maud::{Markup, html};

use crate::html::{Pager, Tone, badge, first_few, section};
use crate::pages::exhibits::{href, title};
use crate::pages::places::location_link;
use crate::routes::{self, File, Route, Thumbnail};
use crate::snapshot::Snapshot;

const PAGES_SHOWN: usize = 12;
/// How many of the units that lose one button are named.
const LOSERS_SHOWN: usize = 10;
/// The side of a button whose page has no layout.
const STOCK_SIDE: i32 = 64;

pub fn pages(
    snapshot: &Snapshot,
    game: &Definitions,
    menu: &Menu,
    route: &routes::Definitions,
) -> Markup {
    let pager = Pager::new(menu.pages.len(), PAGES_SHOWN, route.menu);
    let list = html! {
        .menu { @for page in pager.of(&menu.pages) { (figure(snapshot, game, page)) } }
        ul.entries { @for page in pager.of(&menu.pages) { @for button in &page.buttons { (clashes(snapshot, game, page, button)) } } }
        (pager.links(|menu| routes::Definitions { menu, ..route.clone() }.href(snapshot.scope) + "#menu"))
    };
    section("menu", "Build pages", menu.pages.len(), list)
}

fn figure(snapshot: &Snapshot, game: &Definitions, page: &Page) -> Markup {
    let stock = |index: i32| {
        let (x, y) = (index % 2 * STOCK_SIDE, index / 2 * STOCK_SIDE);
        Area { x, y, width: STOCK_SIDE, height: STOCK_SIDE }
    };
    let areas =
        page.buttons.iter().zip(0..).map(|(button, index)| button.area.unwrap_or(stock(index)));
    let areas = Vec::from_iter(areas.map(|area| Area {
        width: area.width.max(0),
        height: area.height.max(0),
        ..area
    }));
    let span = |edges: fn(&Area) -> (i32, i32)| {
        let edges = areas.iter().map(edges).map(|(start, len)| (i64::from(start), i64::from(len)));
        let start = edges.clone().map(|(start, _)| start).min().unwrap_or(0);
        (start, edges.map(|(own, len)| own + len - start).max().unwrap_or(0))
    };
    let ((x, width), (y, height)) = (span(|it| (it.x, it.width)), span(|it| (it.y, it.height)));
    let file = page.own_file.map(|id| snapshot.vfs().by_id(id));
    html! {
        figure {
            svg viewBox={ (x) " " (y) " " (width) " " (height) } {
                @for (button, area) in page.buttons.iter().zip(areas) {
                    (face(snapshot, game, button, area, file.map(|file| file.name())))
                }
            }
            figcaption {
                b { "Page " (page.number) }
                @match file {
                    Some(file) => a.link href=(File::winner(file.path()).href(snapshot.scope)) { (file.name()) },
                    None => span.faint { "Download entries" },
                }
            }
        }
    }
}

fn face(
    snapshot: &Snapshot,
    game: &Definitions,
    button: &Button,
    area: Area,
    page_file: Option<&str>,
) -> Markup {
    let Area { x, y, width, height } = area;
    let frame = html! { rect.clash[button.losers().next().is_some()] x=(x) y=(y) width=(width) height=(height) {} };
    let Some(Claim { unit: name, is_download, .. }) = button.holder() else { return frame };
    let unit = game.get(Kind::Units, name.as_str());
    let art = page_file.filter(|_| !is_download).unwrap_or_default().to_owned();
    let picture = Thumbnail { art, ..Thumbnail::of(Kind::Units, name.as_str()) };
    html! {
        a href=[unit.map(|unit| href(snapshot, unit))] {
            title { @match unit { Some(unit) => { (title(unit)) " (" (name) ")" }, None => { (name) ", which is not defined" } } }
            image href=(picture.href(snapshot.scope)) x=(x) y=(y) width=(width) height=(height) {}
            text x=(i64::from(x) + 3) y=(i64::from(y) + i64::from(height) - 3) { (name) }
            (frame)
        }
    }
}

fn clashes(snapshot: &Snapshot, game: &Definitions, page: &Page, button: &Button) -> Markup {
    let claim = |claim: &Claim| {
        let unit = game.get(Kind::Units, claim.unit.as_str());
        html! {
            a.link[unit.is_some()] href=[unit.map(|unit| href(snapshot, unit))] { (claim.unit) }
            " (" (location_link(snapshot, &claim.place().into())) ")"
        }
    };
    html! {
        @if let Some(holder) = button.holder() {
            (first_few(&Vec::from_iter(button.losers()), LOSERS_SHOWN, |loser| html! {
                p.detail { (badge(Tone::Bad, "clash")) " On page " (page.number) ", " (claim(loser)) " loses its button to " (claim(holder)) }
            }))
        }
    }
}
