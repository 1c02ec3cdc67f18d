//! Line drawings on a grid of 16, in the colour of the text around them.

use maud::{Markup, Render, html};

#[derive(Clone, Copy)]
pub enum Icon {
    Alert,
    Download,
    File,
    Folder,
    Info,
    Search,
    Tick,
}

impl Render for Icon {
    fn render(&self) -> Markup {
        let outline = match self {
            Icon::Alert => "M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.01",
            Icon::Download => "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
            Icon::File => "M3.5 1.5h5.5l3.5 3.5v9.5h-9zM9 1.5V5h3.5",
            Icon::Folder => "M1.5 3h4.5l1.5 2h7v8h-13z",
            Icon::Info => "M8 1.5a6.5 6.5 0 1 0 .01 0zM8 7.5V11M8 5v.01",
            Icon::Search => "M7 2a5 5 0 1 0 .01 0zM11 11l3 3",
            Icon::Tick => "M8 1.5a6.5 6.5 0 1 0 .01 0zM5.2 8.2l2 2 3.6-4",
        };
        html! { svg.icon viewBox="0 0 16 16" aria-hidden="true" { path d=(outline) {} } }
    }
}
