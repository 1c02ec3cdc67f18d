//! The tools, called as a client calls them.

mod addons;
mod archives;
mod comparison;
mod extraction;
mod files;
mod http;
mod loaders;
mod pictures;
mod sandbox;

use std::fs;
use std::path::Path;

use hapi_mcp::Server;
use hapi_testkit::{TestFolder, demo};
use hapi_vfs::Vfs;
use serde_json::Value;

/// A server for the game in `game/`, with `work/` registered too, and `private/` beside them.
struct Fixture {
    disk: TestFolder,
    server: Server,
}

impl Fixture {
    /// With the demo as the game.
    fn demo() -> Fixture {
        let mut fixture = Fixture { disk: TestFolder::new(), server: Server::default() };
        fixture
            .copy_demo("game")
            .disk
            .file("work/notes.txt", "notes")
            .file("private/diary.txt", "secret");
        let game = fixture.disk.join("game");
        fixture.server.add_game("ta", Vfs::builder(&game), [&game]).unwrap();
        fixture.server.add_folder(fixture.disk.join("work")).unwrap();
        fixture
    }

    /// Copies the files at the top of the demo.
    fn copy_demo(&self, folder: &str) -> &Fixture {
        for entry in
            fs::read_dir(demo()).unwrap().map(Result::unwrap).filter(|own| own.path().is_file())
        {
            self.disk
                .file(Path::new(folder).join(entry.file_name()), fs::read(entry.path()).unwrap());
        }
        self
    }

    fn new() -> Fixture {
        let disk = TestFolder::new();
        let stock = [("units/ARMCOM.fbi", "stock commander"), ("maps/[V] Two Words.ota", "a map")];
        disk.archive("game/totala1.hpi", &stock)
            .archive("game/Mod.ufo", &[("units/armcom.fbi", "modded commander")])
            .archive("game/old/unused.ufo", &[("units/armcom.fbi", "never mounted")])
            .file("work/notes.txt", "notes")
            .file("private/diary.txt", "secret")
            .archive("private/hidden.ufo", &[("units/hidden.fbi", "secret")]);
        let mut server = Server::default();
        server.add_game("ta", Vfs::builder(disk.join("game")), [disk.join("game")]).unwrap();
        server.add_folder(disk.join("work")).unwrap();
        Fixture { disk, server }
    }

    #[track_caller]
    fn call(&self, tool: &str, arguments: Value) -> Value {
        serde_json::from_str(&self.server.call(tool, arguments).unwrap()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, tool: &str, arguments: Value, cause: &str) {
        let message = self.server.call(tool, arguments).unwrap_err().explained();
        assert!(message.contains(cause), "{cause:?} is not in {message:?}");
    }

    /// The items under `key` of every page, and the number of pages.
    fn pages(&self, tool: &str, mut arguments: Value, key: &str) -> (Vec<Value>, usize) {
        let (mut items, mut pages) = (Vec::new(), 0);
        loop {
            let reply = self.call(tool, arguments.clone());
            assert_eq!(reply["returned"], reply[key].as_array().unwrap().len());
            items.extend_from_slice(reply[key].as_array().unwrap());
            pages += 1;
            if reply["next_offset"].is_null() {
                return (items, pages);
            }
            arguments["offset"] = reply["next_offset"].clone();
        }
    }
}

/// The text under `key` in each item of `list`.
fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}
