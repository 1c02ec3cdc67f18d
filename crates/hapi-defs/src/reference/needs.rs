//! All that one definition needs.

use foldhash::HashSet;
use hapi_vfs::Progress;

use super::{Defect, Reached, Resolution, Walk};
use crate::{
    Category, Definition, Definitions, Finding, Location, Name, Result, Severity, Subject,
};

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
    /// How much that matters, where it matters most.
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

        // The root's children come last, so that every other list is at its parent's index.
        let root = walk.reached.len();
        let mut children = vec![Vec::new(); root + 1];
        for (index, Reached { subject, steps, .. }) in walk.reached.iter().enumerate() {
            if let Some(first) = steps.first().filter(|_| *subject != walk.roots[0]) {
                children[first.parent.unwrap_or(root)].push(index);
            }
        }
        let (mut needs, mut pending) = (Vec::new(), vec![(root, 0)]);
        while let Some((index, depth)) = pending.pop() {
            needs.extend(walk.reached.get(index).map(|reached| Need::new(reached, depth)));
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

impl Needs {
    /// A test for whether a finding is about this definition, or about something that it needs.
    pub fn concerns(&self) -> impl Fn(&Finding) -> bool {
        let itself =
            Subject { category: self.kind, name: Some(Name(self.name.clone())), path: None };
        let needed = self.needs.iter().map(|need| need.subject.clone());
        let subjects: HashSet<Subject> = needed.chain([itself]).collect();
        // Weapons and features share their files, so a fault elsewhere in one is not theirs.
        let has_own_file = matches!(self.kind, Category::Unit | Category::Map);
        let whole_files = self.needs.iter().filter(|need| need.subject.path.is_some());
        let files: HashSet<_> = whole_files
            .filter_map(|need| need.location.as_ref())
            .chain(has_own_file.then_some(&self.location))
            .map(|location| (location.origin.id, &location.file))
            .collect();
        move |finding| match &finding.subjects[..] {
            [] => files.contains(&(finding.origin.id, &finding.path)),
            about => about.iter().any(|subject| subjects.contains(subject)),
        }
    }
}

impl Need {
    fn new(Reached { subject, resolution, steps }: &Reached<'_>, depth: usize) -> Need {
        let worst = steps.iter().filter_map(|step| step.link.failure.severity()).min();
        let problem = match resolution {
            Resolution::Section(_) | Resolution::File(_) => None,
            Resolution::Missing | Resolution::Unusable(_, Defect::NoEntry) => Some("missing"),
            Resolution::Unusable(_, Defect::Empty) => Some("the file is empty"),
            Resolution::Unusable(_, Defect::Damaged(cause)) => Some(cause.as_str()),
        };
        let place =
            resolution.text().map(|text| text.place()).or(resolution.file().map(Into::into));
        Need {
            kind: subject.category,
            name: subject.to_string(),
            resolved: problem.is_none(),
            location: place.map(Location::from),
            severity: problem.and(worst),
            problem: problem.map(str::to_owned),
            key: steps[0].key.as_ref().map(ToString::to_string),
            depth,
            subject: subject.clone(),
        }
    }
}
