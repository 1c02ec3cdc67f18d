//! Reading a value through the references that lead to it.

use std::borrow::Cow;

use super::table::{Names, links_from};
use crate::tdf::{Field, Section};
use crate::{Category, Definition, Definitions, Name, Subject};

impl Definitions {
    /// The value at the end of `keys`, which are joined by dots. Each but the last names a
    /// subsection, or a field that refers to another section.
    ///
    /// ```
    /// # let vfs = hapi_vfs::Vfs::mount(hapi_testkit::demo())?;
    /// # let game = hapi_defs::Definitions::load(&vfs, &())?;
    /// let commander = game.get(hapi_defs::Kind::Units, "armcom").unwrap();
    /// assert!(game.value(commander, "weapon1.damage.default").is_some());
    /// # Ok::<(), hapi_defs::Error>(())
    /// ```
    pub fn value<'a>(&'a self, definition: &'a Definition, keys: &str) -> Option<Cow<'a, str>> {
        let (mut category, mut section, mut keys) =
            (definition.kind.into(), definition.section(), keys);
        loop {
            // A key may have a dot in it, as a unit's name may in `[DAMAGE]`.
            if let Some(field) = section.field(keys) {
                return Some(field.value());
            }
            let (key, rest) = keys.split_once('.')?;
            (category, section) = match section.section(key) {
                Some(inner) => (category, inner),
                None => self.follow(category, section.field(key)?)?,
            };
            keys = rest;
        }
    }

    /// The section that `field` of something of `category` refers to, and what that is.
    fn follow(&self, category: Category, field: Field<'_>) -> Option<(Category, Section<'_>)> {
        let link = links_from(category).find(|link| match link.names {
            Names::Present(keys) | Names::Filled(keys) | Names::Unless(keys, _) => {
                keys.iter().any(|key| Name(key) == Name(field.key()))
            }
            _ => false,
        })?;
        let subject = Subject::new(link.to, &field.value(), &self.vfs().rules().profile);
        Some((link.to, self.section_of(&subject)?.section()))
    }
}
