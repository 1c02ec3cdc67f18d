//! Every address of the site. One type both reads a query and writes links to it.
//!
//! Names go in the query, where a browser leaves `..` and backslashes alone.

use hapi_archive::Name;
use hapi_defs::Kind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Which game a page shows. Each has the whole site, so links stay within one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Installed,
    /// The game as it would be with the workspace's mod in it.
    WithMod,
}

impl Scope {
    /// What its addresses start with.
    pub fn prefix(self) -> &'static str {
        match self {
            Scope::Installed => "",
            Scope::WithMod => "/with-mod",
        }
    }
}

pub trait Route: Default + Serialize + DeserializeOwned + Send + 'static {
    const PATH: &str;

    fn href(&self, scope: Scope) -> String {
        let query = serde_urlencoded::to_string(self).expect("a route is a flat struct");
        let separator = if query.is_empty() { "" } else { "?" };
        [scope.prefix(), Self::PATH, separator, &query.replace("%2F", "/")].concat()
    }

    /// The address with no query.
    fn start(scope: Scope) -> String {
        Self::default().href(scope)
    }
}

macro_rules! routes {
    ($($(#[$doc:meta])* $name:ident at $path:literal { $($field:ident: $kind:ty),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Deserialize, Serialize)]
        #[serde(default)]
        pub struct $name {
            $(#[serde(skip_serializing_if = "is_default")] pub $field: $kind),*
        }

        impl Route for $name {
            const PATH: &str = $path;
        }
    )*};
}

routes! {
    /// `page` pages the stack, and each other field the list of its name.
    Home at "/" { page: PageNumber, skipped: PageNumber, disputes: PageNumber, problems: PageNumber }
    Archive at "/archive" { name: String, q: String, show: Option<Show>, page: PageNumber }
    /// A folder or, with `q`, a search. `page` pages the files in the game.
    Files at "/files" {
        path: String, q: String, page: PageNumber, archives: PageNumber, unmounted: PageNumber
    }
    /// The copy in `source`, or else the winner. `page` pages the contents or the diff, unless
    /// `line` picks the page that holds that line. `copies` pages the layers.
    File at "/file" {
        path: String, source: String, view: Option<View>, line: Option<usize>,
        page: PageNumber, copies: PageNumber, users: PageNumber
    }
    Problems at "/problems" {
        severity: String, code: String, archive: String, path: String, held: bool, page: PageNumber
    }
    /// A gallery or, with `name`, the page of one definition. There `page` pages what it displaced,
    /// and each later field the list of its name.
    Definitions at "/definitions" {
        kind: String, q: String, name: String, layout: Option<Layout>, sort: String, reverse: bool,
        side: String, world: String, category: String, archive: String,
        page: PageNumber, absent: PageNumber, users: PageNumber, menu: PageNumber,
        features: PageNumber, findings: PageNumber, needs: PageNumber
    }
    /// `page` pages the findings, `contests` the files that other sources also hold, and `packing`
    /// what the packer has to say.
    Export at "/export" { page: PageNumber, contests: PageNumber, packing: PageNumber }
    ExportDownload at "/export/download" {}
    Download at "/download" { path: String, source: String }
    /// A unit or a map in an archive of its own.
    Lift at "/lift" { kind: String, name: String, incomplete: bool }
    /// `sequence` is for sprites, and `schema` for a map.
    Picture at "/picture" {
        path: String, source: String, drawing: Option<Drawing>, sequence: usize, schema: Option<usize>
    }
    /// `art` names a build page, whose own picture of the unit comes first.
    Thumbnail at "/thumbnail" { kind: String, name: String, art: String }
    Sound at "/sound" { path: String, source: String }
}

/// A page of a list, from 1. A link to the first leaves it out.
pub type PageNumber = Option<usize>;

/// An enum whose variants are words in a query, read in any letter case.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
        #[serde(rename_all = "lowercase", try_from = "String")]
        pub enum $name { $($variant),* }

        impl TryFrom<String> for $name {
            type Error = &'static str;

            fn try_from(word: String) -> Result<$name, &'static str> {
                $(if Name(word.as_str()) == Name(stringify!($variant)) { return Ok($name::$variant); })*
                Err(concat!("expected one of ", stringify!($($variant),*)))
            }
        }
    };
}

choice! {
    /// A tab of a file's page.
    View { Picture, Sound, Text, Hex, Layering }
}

choice! {
    /// Which members an archive's page lists, if not all.
    Show { Used, Overridden }
}

choice! {
    /// How definitions are listed, if not as a gallery.
    Layout { Sources }
}

choice! {
    /// Another picture of a model or a map than the usual one.
    Drawing { Overhead, Full, Minimap, Heights }
}

impl Definitions {
    pub fn all(kind: Kind) -> Definitions {
        Definitions::one(kind, "")
    }

    pub fn one(kind: Kind, name: &str) -> Definitions {
        Definitions { kind: kind.to_string(), name: name.to_owned(), ..Definitions::default() }
    }
}

impl Thumbnail {
    pub fn of(kind: Kind, name: &str) -> Thumbnail {
        Thumbnail { kind: kind.to_string(), name: name.to_owned(), art: String::new() }
    }
}

impl Archive {
    pub fn named(key: &str) -> Archive {
        Archive { name: key.to_owned(), ..Archive::default() }
    }
}

impl Files {
    pub fn folder(path: impl AsRef<str>) -> Files {
        Files { path: path.as_ref().to_owned(), ..Files::default() }
    }
}

impl File {
    pub fn winner(path: impl AsRef<str>) -> File {
        File::copy(path, "")
    }

    pub fn copy(path: impl AsRef<str>, source: &str) -> File {
        File { path: path.as_ref().to_owned(), source: source.to_owned(), ..File::default() }
    }

    /// The same copy, at the start of another tab.
    pub fn tab(&self, view: View) -> File {
        File { view: Some(view), ..File::copy(&self.path, &self.source) }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
