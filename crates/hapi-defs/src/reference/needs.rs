//! All that one definition needs.

use hapi_vfs::Progress;

use super::{Category, Defect, Reference, Resolution, Subject, Walk};
use crate::{Definition, Definitions, Location, Result, Severity};

/// Everything that the game loads for one unit, weapon, feature or map.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Needs {
    /// What it is.
    pub kind: Category,
    /// Its name.
    pub name: String,
    /// Where it is defined.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub location: Location,
    /// A tree, with each need followed by its own. What several have in common is listed once.
    pub needs: Vec<Need>,
}

/// One thing that is needed.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Need {
    /// What it is.
    pub kind: Category,
    /// Its name or its path.
    pub name: String,
    /// Whether the game finds it, and can use it.
    pub resolved: bool,
    /// What the game finds, usable or not.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub location: Option<Location>,
    /// What is wrong, if it is not resolved.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub problem: Option<String>,
    /// How much that matters.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub severity: Option<Severity>,
    /// The key that names it, if one does.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub key: Option<String>,
    /// 1 for what the definition itself names, 2 for what those name, and so on.
    pub depth: usize,
    /// What it is, for a further query.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub subject: Subject,
}

impl Definitions {
    /// Follows the references of `definition` to their end.
    pub fn needs(&self, definition: &Definition, progress: &dyn Progress) -> Result<Needs> {
        let mut walk = Walk::new(self);
        walk.follow([(definition.into(), Resolution::Section(&definition.text))], progress)?;

        // The root's children come last, so that every step can have the list at its own index.
        let mut children = vec![Vec::new(); walk.steps.len() + 1];
        for (index, step) in walk.steps.iter().enumerate().filter(|(_, step)| step.is_first) {
            children[step.parent.unwrap_or(walk.steps.len())].push(index);
        }
        let (mut needs, mut pending) = (Vec::new(), vec![(walk.steps.len(), 0)]);
        while let Some((index, depth)) = pending.pop() {
            needs.extend(walk.steps.get(index).map(|step| Need::new(&step.reference, depth)));
            pending.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
        }
        Ok(Needs {
            kind: definition.kind.into(),
            name: definition.name.clone(),
            location: definition.text.place().into(),
            needs,
        })
    }
}

impl Need {
    fn new(reference: &Reference<'_>, depth: usize) -> Need {
        let Reference { to, resolution, .. } = reference;
        let problem = match resolution {
            Resolution::Section(_) | Resolution::File(_) => None,
            Resolution::Missing | Resolution::Unusable(_, Defect::NoEntry) => Some("missing"),
            Resolution::Unusable(_, Defect::Empty) => Some("the file is empty"),
            Resolution::Unusable(_, Defect::Damaged(cause)) => Some(cause.as_str()),
        };
        let place =
            resolution.text().map(|text| text.place()).or(resolution.file().map(Into::into));
        Need {
            kind: to.category,
            name: to.to_string(),
            resolved: problem.is_none(),
            location: place.map(Location::from),
            severity: problem.and(reference.severity()),
            problem: problem.map(str::to_owned),
            key: reference.key.as_ref().map(ToString::to_string),
            depth,
            subject: to.clone(),
        }
    }
}
