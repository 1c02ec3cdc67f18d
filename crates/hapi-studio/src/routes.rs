//! Every address of the site. One type both reads a query and writes links to it.
//!
//! Names go in the query, where a browser leaves `..` and backslashes alone.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub trait Route: Serialize + DeserializeOwned + Send + 'static {
    const PATH: &str;

    fn href(&self) -> String {
        let query = serde_urlencoded::to_string(self).expect("a route is a flat struct");
        let separator = if query.is_empty() { "" } else { "?" };
        [Self::PATH, separator, &query.replace("%2F", "/")].concat()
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
    /// `page` pages the stack, and `skipped` the archives that are not mounted.
    Home at "/" { page: PageNumber, skipped: PageNumber }
    Archive at "/archive" { name: String, q: String, page: PageNumber }
    /// A folder or, with `q`, a search of the whole game.
    Files at "/files" { path: String, q: String, page: PageNumber }
    /// The copy in `source`, or else the winner. `page` pages the contents or the diff, unless
    /// `line` picks the page that holds that line. `copies` pages the layers.
    File at "/file" {
        path: String, source: String, view: Option<View>, line: Option<usize>,
        page: PageNumber, copies: PageNumber
    }
    Problems at "/problems" { severity: String, code: String, archive: String, page: PageNumber }
    Definitions at "/definitions" { kind: String, q: String, page: PageNumber }
    /// `page` pages the findings, and `contests` the files that other sources also hold.
    Export at "/export" { page: PageNumber, contests: PageNumber }
    ExportDownload at "/export/download" {}
    Download at "/download" { path: String, source: String }
    Picture at "/picture" { path: String, source: String }
    Sound at "/sound" { path: String, source: String }
}

/// A page of a list, from 1. A link to the first leaves it out.
pub type PageNumber = Option<usize>;

/// A tab of a file's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Picture,
    Sound,
    Text,
    Hex,
    Layering,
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
