//! The site, over HTTP.

mod client;
mod export;
mod files;
mod kingdoms;
mod mount;
mod reports;
mod safety;
mod search;

use std::collections::BTreeMap;
use std::path::Path;

use client::{Client, Reply};
use hapi_studio::Studio;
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
    /// Everything that can be reached from Home, by address.
    fn crawl(&self) -> BTreeMap<String, Reply> {
        let (mut seen, mut pending) = (BTreeMap::new(), vec!["/".to_owned()]);
        while let Some(link) = pending.pop() {
            seen.entry(link).or_insert_with_key(|link| {
                let reply = self.get(link);
                if reply.is_page() {
                    pending.extend(reply.links());
                }
                reply
            });
        }
        seen
    }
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
        let runs = self.html().split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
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

    #[track_caller]
    fn link(&self, part: &str) -> String {
        let links = self.links();
        let found = links.iter().find(|link| link.contains(part));
        found.unwrap_or_else(|| panic!("no {part:?} in {links:?}")).clone()
    }
}
