//! Features: the first section of a name wins.

use foldhash::fast::RandomState;
use hapi_vfs::File;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::{Place, TextReader};
use crate::Result;
use crate::name::Name;
use crate::tdf::Section;

pub(crate) struct Feature<'a> {
    pub(crate) name: Name,
    pub(crate) description: Option<String>,
    pub(crate) place: Place<'a>,
}

pub(crate) struct Features<'a> {
    /// In listing order.
    pub(crate) in_force: IndexMap<Name, Feature<'a>, RandomState>,
    /// The later sections of those names, in listing order.
    pub(crate) duplicates: Vec<Feature<'a>>,
}

impl<'a> Features<'a> {
    pub(crate) fn load(files: &[File<'a>], reader: &mut TextReader<'_>) -> Result<Features<'a>> {
        let all = reader.read(files, |file, document| {
            let feature = |section: Section<'_>| Feature {
                name: Name::new(section.name()),
                description: section.field("description").map(|field| field.value().into_owned()),
                place: Place { file, line: section.line() },
            };
            document.root().sections().map(feature).collect()
        })?;
        let mut features = Features { in_force: IndexMap::default(), duplicates: Vec::new() };
        features.in_force.reserve(all.len());
        for feature in all {
            match features.in_force.entry(feature.name.clone()) {
                Entry::Vacant(slot) => _ = slot.insert(feature),
                Entry::Occupied(_) => features.duplicates.push(feature),
            }
        }
        Ok(features)
    }
}
