//! The frame around every page.

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use super::{Icon, tab, visible};
use crate::routes::{self, Route};

/// An item of the main menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Home,
    Files,
    Problems,
    Definitions,
    Export,
}

const MENU: [(Section, &str, &str); 5] = [
    (Section::Home, "Home", routes::Home::PATH),
    (Section::Files, "Files", routes::Files::PATH),
    (Section::Problems, "Problems", routes::Problems::PATH),
    (Section::Definitions, "Definitions", routes::Definitions::PATH),
    (Section::Export, "Export mod", routes::Export::PATH),
];

pub struct Page {
    pub status: StatusCode,
    pub title: String,
    pub section: Option<Section>,
    pub body: Markup,
}

impl Page {
    pub fn new(section: Section, title: impl Into<String>, body: Markup) -> Page {
        Page { status: StatusCode::OK, title: title.into(), section: Some(section), body }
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
                    (masthead(self.section))
                    main #main { (self.body) }
                }
            }
        };
        (self.status, Html(visible(&document.into_string()))).into_response()
    }
}

fn masthead(current: Option<Section>) -> Markup {
    html! {
        header.masthead { div {
            a.brand href="/" { img src="/icon.svg" alt=""; b { "kbot" } " studio" }
            nav aria-label="Main" {
                @for (section, name, path) in MENU { (tab(path, current == Some(section), name)) }
            }
            form.search role="search" action=(routes::Files::PATH) {
                (Icon::Search)
                input type="search" name="q" placeholder="Search files" aria-label="Search files"
                    accesskey="s" autocomplete="off" spellcheck="false";
            }
        } }
    }
}
