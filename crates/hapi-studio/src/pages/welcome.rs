//! What a player sees who has started the program outside any game.

use maud::html;

use crate::catalog::Holder;
use crate::html::Page;
use crate::snapshot::Snapshot;

/// The page that stands in for all others while there is neither a game folder nor an archive.
pub fn welcome(snapshot: &Snapshot) -> Option<Page> {
    let vfs = snapshot.vfs();
    if !vfs.root().as_os_str().is_empty() || Holder::all(vfs).next().is_some() {
        return None;
    }
    let body = html! {
        .failure {
            p.eyebrow { "Welcome" }
            h1 { "Show kbot your game" }
            p {
                b { "Drag your game folder onto kbot.exe." } " It is the folder that holds "
                "TotalA.exe or Kingdoms.exe. You will see which mods the game loads, which it "
                "passes over, and what will break. Nothing in the folder is changed."
            }
            p { "Or put kbot.exe in that folder, and double-click it there." }
            p { "To look inside one mod, drag its .ufo, .hpi or .zip file onto kbot.exe." }
            p { "You can close this page, and the kbot window that opened with it." }
        }
    };
    Some(Page { title: "Welcome".into(), body, ..Page::default() })
}
