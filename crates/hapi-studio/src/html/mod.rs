//! What the pages are built from. `maud` escapes every value, and nothing here opts out.

mod icon;
mod layout;
mod pager;
mod parts;
mod words;

pub use hapi_archive::words::{count, number};
pub use icon::Icon;
pub use layout::{Page, Section};
pub use pager::Pager;
pub use parts::{
    DEEPEST_INDENT, Tone, advice, badge, breakable, empty, facts, first_few, hidden, listed, meter,
    notice, path_label, search_box, section, tab, tile,
};
pub use words::{Size, visible};
