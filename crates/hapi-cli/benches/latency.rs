//! How long the real binary, already running, takes to answer a shell command or an MCP call.
//!
//! The game folder is `KBOT_BENCH_GAME`, or else the demo. Each figure is a round trip over pipes,
//! and includes the check for changes on disk.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use divan::Bencher;
use hapi_vfs::{GamePath, Vfs};
use serde_json::{Value, json};

fn main() {
    divan::main();
}

fn game_folder() -> PathBuf {
    std::env::var_os("KBOT_BENCH_GAME").map_or_else(hapi_testkit::demo, PathBuf::from)
}

/// A unit definition in an archive: a few kilobytes of compressed text.
fn small_file() -> GamePath {
    let vfs = Vfs::mount(game_folder()).expect("a game folder");
    let units = vfs.find(&"*.fbi".parse().expect("a glob"));
    units.iter().find(|unit| unit.source().archive().is_some()).expect("an archived unit").path()
}

struct Conversation {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Conversation {
    fn start(args: &[&str]) -> Conversation {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kbot"));
        command.args(args).arg(game_folder()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("kbot starts");
        Conversation { answers: BufReader::new(child.stdout.take().expect("a pipe")), child }
    }

    fn say(&mut self, lines: &str) {
        let stdin = self.child.stdin.as_mut().expect("a pipe");
        stdin.write_all(format!("{lines}\n").as_bytes()).expect("kbot listens");
    }

    fn ask(&mut self, lines: &str, ending: &str) -> Vec<u8> {
        self.say(lines);
        let mut answer = Vec::new();
        while !answer.ends_with(ending.as_bytes()) {
            assert!(self.answers.read_until(b'\n', &mut answer).expect("kbot answers") > 0);
        }
        answer
    }

    /// Ends it. The shell's exit code tells whether every command succeeded.
    fn finish(mut self) {
        assert!(self.child.wait().expect("kbot ends").success());
    }
}

#[divan::bench(args = ["cat", "describe", "find", "ls", "which"], sample_count = 300)]
fn shell(bencher: Bencher, command: &str) {
    let mut shell = Conversation::start(&["mount"]);
    let file = small_file();
    shell.say(&format!("cd \"{}\"", file.parent().expect("a folder")));
    // With no prompt, the answer to `pwd` marks the end of the one before.
    let ending = String::from_utf8(shell.ask("pwd", "\n")).expect("text");
    let lines = format!("{command} \"/{file}\"\npwd");
    bencher.bench_local(|| shell.ask(&lines, &ending));
    shell.finish();
}

#[divan::bench(args = ["vfs_find", "vfs_read", "vfs_stat"], sample_count = 300)]
fn mcp(bencher: Bencher, tool: &str) {
    let mut server = Conversation::start(&["mcp", "--game-data"]);
    let mut id = 0;
    let mut request = |method: &str, params: &Value| {
        id += 1;
        json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string()
    };
    let client = json!({"name": "latency", "version": "1"});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    server.ask(&request("initialize", &hello), "\n");
    server.say(r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);

    let key = if tool == "vfs_find" { "query" } else { "path" };
    let params = json!({"name": tool, "arguments": {key: small_file()}});
    let mut call = || {
        let answer = server.ask(&request("tools/call", &params), "\n");
        let answer: Value = serde_json::from_slice(&answer).expect("JSON");
        assert_eq!(answer["result"]["isError"], false, "{answer}");
    };
    // The first call mounts the game.
    call();
    bencher.bench_local(call);
    server.finish();
}
