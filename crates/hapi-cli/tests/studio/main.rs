//! `kbot studio`, as a process. The pages are tested in hapi-studio, and by `.ci/checks/browser`.

#![cfg(feature = "studio")]

mod start;
#[cfg(windows)]
mod window;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use hapi_testkit::kbot;

/// Ends the studio even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

/// The answer to a request for `url`, which has to be on this machine.
fn fetch(url: &str) -> String {
    let (port, page) = url.strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
    let mut connection = TcpStream::connect(("127.0.0.1", port.parse().unwrap())).unwrap();
    let request = format!("GET /{page} HTTP/1.0\r\nHost: localhost\r\n\r\n");
    connection.write_all(request.as_bytes()).unwrap();
    let mut answer = String::new();
    connection.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn it_prints_its_address_and_serves_the_folder_under_the_mount_options() {
    let kbot = kbot!();
    kbot.work.archive("game/kept.ufo", &[("a", "")]).archive("game/gone.ufo", &[("a", "")]);
    let mut command = kbot.command(&["studio", "game", "--port", "0", "--without", "gone.ufo"]);
    let mut studio = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let url = BufReader::new(studio.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let home = fetch(&url);
    assert!(home.contains("kept.ufo") && !home.contains("gone.ufo"), "{home}");
}

#[test]
fn a_port_in_use_is_an_error_that_says_what_to_do() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    kbot!().run(&["studio", "--port", &port]).exits(1).complains(&port).complains("--port");
}

#[test]
fn a_missing_game_folder_or_workspace_is_an_error_before_anything_is_served() {
    let kbot = kbot!();
    kbot.run(&["studio", "nowhere", "--port", "0"]).exits(1).complains("nowhere");
    kbot.run(&["studio", "--workspace", "mymod", "--port", "0"])
        .exits(1)
        .complains("mymod: the workspace must be a folder");
}
