//! The frame around every page.

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use hapi_defs::Kind;
use maud::{DOCTYPE, Markup, html};

use super::{Icon, tab, visible};
use crate::routes::{self, Route, Scope};

/// An item of the main menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Home,
    Files,
    Problems,
    Definitions(Kind),
    Export,
}

const MENU: [Section; 8] = [
    Section::Home,
    Section::Definitions(Kind::Units),
    Section::Definitions(Kind::Weapons),
    Section::Definitions(Kind::Features),
    Section::Definitions(Kind::Maps),
    Section::Files,
    Section::Problems,
    Section::Export,
];

impl Section {
    pub fn label(self) -> &'static str {
        match self {
            Section::Home => "Home",
            Section::Definitions(Kind::Units) => "Units",
            Section::Definitions(Kind::Weapons) => "Weapons",
            Section::Definitions(Kind::Features) => "Features",
            Section::Definitions(Kind::Maps) => "Maps",
            Section::Files => "Files",
            Section::Problems => "Problems",
            Section::Export => "Export mod",
        }
    }

    fn href(self, scope: Scope) -> String {
        match self {
            Section::Home => routes::Home::start(scope),
            Section::Definitions(kind) => routes::Definitions::all(kind).href(scope),
            Section::Files => routes::Files::start(scope),
            Section::Problems => routes::Problems::start(scope),
            Section::Export => routes::Export::start(Scope::Installed),
        }
    }
}

#[derive(Default)]
pub struct Page {
    pub status: StatusCode,
    pub title: String,
    pub section: Option<Section>,
    /// Where the menu and the search box lead.
    pub scope: Scope,
    /// What holds for the whole game, above the body.
    pub banner: Markup,
    pub body: Markup,
}

impl Page {
    pub fn new(section: Section, title: impl Into<String>, body: Markup) -> Page {
        Page { title: title.into(), section: Some(section), body, ..Page::default() }
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        let document = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="color-scheme" content="light dark";
                    title { (self.title) " · kbot studio" }
                    link rel="icon" href="/icon.svg";
                    link rel="stylesheet" href="/studio.css";
                }
                body {
                    a.skip href="#main" { "Skip to content" }
                    (masthead(self.section, self.scope))
                    main #main { (self.banner) (self.body) }
                }
            }
        };
        (self.status, Html(visible(&document.into_string()))).into_response()
    }
}

fn masthead(current: Option<Section>, scope: Scope) -> Markup {
    html! {
        header.masthead { div {
            a.brand href="/" { img src="/icon.svg" alt=""; b { "kbot" } " studio" }
            nav aria-label="Main" {
                @for section in MENU { (tab(&section.href(scope), current == Some(section), section.label())) }
            }
            form.search role="search" action=(routes::Files::start(scope)) {
                (Icon::Search)
                input type="search" name="q" placeholder="Search files" aria-label="Search files"
                    accesskey="s" autocomplete="off" spellcheck="false";
            }
        } }
    }
}
