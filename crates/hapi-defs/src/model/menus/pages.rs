//! The `.gui` files that lay out build pages.

use std::borrow::Cow;

use hapi_vfs::{File, GamePath, Vfs};

use crate::Name;
use crate::folders::data_path;
use crate::model::{Text, filled_file};

/// A download entry's `BUTTON` counts from this gadget. The header is gadget 0.
pub(super) const FIRST_BUTTON: usize = 4;
/// A gadget whose name holds one of these, in this letter case, is a control and never a unit.
const CONTROLS: [&str; 4] = ["PREV", "NEXT", "ORDERS", "BUILD"];

/// Where a button is on its page, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Area {
    /// From the page's left edge.
    pub x: i32,
    /// From the page's top edge.
    pub y: i32,
    /// Its width.
    pub width: i32,
    /// Its height.
    pub height: i32,
}

/// One `.gui` file.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) file: Text,
    /// The `[COMMON]` of each top-level section, in order.
    pub(super) gadgets: Vec<Option<Text>>,
}

impl Layout {
    pub(super) fn new(file: Text) -> Layout {
        Layout { gadgets: file.children().map(|gadget| gadget.child("COMMON")).collect(), file }
    }

    /// How many buttons a download entry can land on: the gadgets before the next control.
    pub(super) fn capacity(&self) -> usize {
        let later = self.gadgets.iter().skip(FIRST_BUTTON);
        later.take_while(|gadget| !gadget.as_ref().is_some_and(is_control)).count()
    }
}

/// The unit that a gadget would build, if there is one of its name.
pub(super) fn unit_name(gadget: &Text) -> Option<Name> {
    (!is_control(gadget)).then(|| Name(name(gadget).into_owned()))
}

pub(super) fn area(gadget: &Text) -> Area {
    let fields = gadget.section().fields_named(["xpos", "ypos", "width", "height"]);
    let [x, y, width, height] = fields.map(|field| field.map_or(0, |field| field.int()));
    Area { x, y, width, height }
}

/// The path of the page named `{owner}{suffix}`.
pub(crate) fn page_path(vfs: &Vfs, owner: &str, suffix: impl std::fmt::Display) -> GamePath {
    data_path(&vfs.rules().profile.folders.guis, &format!("{owner}{suffix}"), "gui")
}

/// A builder's own pages, from page 1 up to the first that is missing or empty.
pub(super) fn own_pages<'a>(vfs: &'a Vfs, builder: &str) -> Vec<File<'a>> {
    // A dot in the name cuts the number off, so that every number would lead to the same file.
    let most = if builder.contains('.') { 1 } else { u8::MAX };
    (1..=most).map_while(|number| filled_file(vfs, &page_path(vfs, builder, number))).collect()
}

fn name(gadget: &Text) -> Cow<'_, str> {
    gadget.section().field("name").map(|field| field.value()).unwrap_or_default()
}

fn is_control(gadget: &Text) -> bool {
    let name = name(gadget);
    CONTROLS.iter().any(|word| name.contains(word))
}
