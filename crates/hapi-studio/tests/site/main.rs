//! The site, over HTTP.

mod client;
mod definitions;
mod export;
mod files;
mod kingdoms;
mod lift;
mod mount;
mod pictures;
mod reports;
mod safety;
mod search;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use client::{Client, Reply};
use hapi_studio::Studio;
use hapi_testkit::assets::Pixels;
use hapi_vfs::Vfs;

fn open(game_folder: impl AsRef<Path>) -> Client {
    Client::start(Studio::new(Vfs::builder(game_folder)))
}

/// A unit that the game accepts.
fn unit(name: &str) -> String {
    let copyright = "Copyright 1997 Humongous Entertainment. All rights reserved.";
    format!("[UNITINFO]\n{{\nUnitName={name};\nName=The {name};\nCopyright={copyright};\n}}\n")
}

impl Client {
    /// Everything that can be reached from Home, by address. Drawing is slow without optimisation,
    /// and a gallery's choices multiply, so only a few of each sort of those are followed.
    fn crawl(&self) -> BTreeMap<String, Reply> {
        let (mut seen, mut pending) = (BTreeMap::new(), vec!["/".to_owned()]);
        let (mut queued, mut sorts) = (BTreeSet::new(), BTreeMap::<String, usize>::new());
        while let Some(link) = pending.pop() {
            let reply = self.get(&link);
            for next in if reply.is_page() { reply.links() } else { Vec::new() } {
                let mut is_sampled = |sort| {
                    let total = sorts.entry(sort).or_default();
                    *total += 1;
                    *total <= 4
                };
                if queued.insert(next.clone()) && costly_sort(&next).is_none_or(&mut is_sampled) {
                    pending.push(next);
                }
            }
            seen.insert(link, reply);
        }
        seen
    }
}

/// For a drawing or a gallery: its route, its keys, and the kind of thing that it shows.
fn costly_sort(link: &str) -> Option<String> {
    let (route, query) = link.split_once('?')?;
    let is_gallery = route == "/definitions" && !query.contains("name=");
    let parts = query.split('&').filter_map(|pair| match pair.split_once('=')? {
        ("kind" | "drawing", value) => Some(value),
        ("path", value) => value.rsplit('.').next(),
        (key, _) => Some(key),
    });
    (is_gallery || ["/picture", "/thumbnail", "/lift"].contains(&route))
        .then(|| parts.chain([route]).collect())
}

impl Reply {
    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    fn is_page(&self) -> bool {
        self.header("content-type").is_some_and(|kind| kind.starts_with("text/html"))
    }

    /// The words of the page, with one space between any two.
    fn text(&self) -> String {
        let html = self.html().replace("<wbr>", "");
        let runs = html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
        runs.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn is(self, status: u16) -> Reply {
        assert_eq!(self.status, status, "{}", String::from_utf8_lossy(&self.body));
        self
    }

    /// Asserts that the page has these texts, in this order.
    #[track_caller]
    fn says(self, texts: &[&str]) -> Reply {
        let all = self.text();
        let mut rest = all.as_str();
        for text in texts {
            let Some((_, after)) = rest.split_once(text) else { panic!("no {text:?} in: {rest}") };
            rest = after;
        }
        self
    }

    #[track_caller]
    fn omits(self, text: &str) -> Reply {
        assert!(!self.text().contains(text), "{text:?} is in: {}", self.text());
        self
    }

    /// The size and the pixels of a PNG.
    #[track_caller]
    fn pixels(self) -> Pixels {
        assert_eq!(self.header("content-type"), Some("image/png"), "{}", self.text());
        Pixels::of(&self.body)
    }

    #[track_caller]
    fn link(&self, part: &str) -> String {
        let links = self.links();
        let found = links.iter().find(|link| link.contains(part));
        found.unwrap_or_else(|| panic!("no {part:?} in {links:?}")).clone()
    }
}
