//! What a reader has to know about the game, whichever page names a winner.

use hapi_vfs::GamePath;
use maud::{Markup, html};

use crate::html::count;
use crate::routes::{Export, File, Home, Route, Scope, View};
use crate::snapshot::Snapshot;

pub fn banner(snapshot: &Snapshot) -> Markup {
    html! {
        @if snapshot.scope == Scope::WithMod {
            p.banner {
                b { "With your mod." } " These pages show the game as if it were installed. "
                a href=(Export::start(Scope::Installed)) { "Back to Export mod" }
            }
        }
        (order(snapshot))
    }
}

/// For Kingdoms, the order that picks the winners.
pub fn order(snapshot: &Snapshot) -> Markup {
    html! {
        @if let Some(order) = snapshot.vfs().order() {
            p.banner {
                "Winners follow the " b { (order.order) } " order (" (order.basis) "). "
                @if order.disputed_paths == 0 { "The other order picks the same." } @else {
                    a href={ (Home::start(snapshot.scope)) "#disputes" } {
                        "The other order differs on " (count(order.disputed_paths, "path"))
                    }
                }
            }
        }
    }
}

/// A mark for a path whose winner depends on that order.
pub fn disputed(snapshot: &Snapshot, path: &GamePath) -> Markup {
    html! {
        @if let Some(dispute) = snapshot.vfs().dispute(path) {
            @let key = snapshot.catalog.key(dispute.overlay.origin.id);
            @let href = File::copy(path, key).tab(View::Layering).href(snapshot.scope);
            " " a.badge.caution href=(href) title=(dispute) { "disputed" }
        }
    }
}
