//! Foreign hosts, markup in archives, damage and odd addresses.

use hapi_testkit::TestFolder;
use hapi_testkit::raw::{Item, V1};

use crate::open;

#[test]
fn it_listens_on_loopback_and_answers_only_to_its_own_names() {
    let game = TestFolder::new();
    let site = open(&game);
    assert!(site.0.ip().is_loopback());
    let status = |target, host| site.send(&format!("GET {target} HTTP/1.1\r\nHost: {host}")).status;
    for own in ["127.0.0.1:8100", "localhost", "LocalHost:9"] {
        assert_eq!(status("/", own), 200, "{own}");
    }
    for foreign in ["example.test", "localhost.example.test", "127.0.0.1.example.test:8100", ""] {
        for target in ["/", "/studio.css", "/download?path=a", "/nowhere"] {
            assert_eq!(status(target, foreign), 403, "{foreign}{target}");
        }
    }
    site.send("GET / HTTP/1.0").is(403);
    site.send("POST / HTTP/1.1\r\nHost: localhost").is(405);
}

#[test]
fn markup_and_odd_names_from_archives_stay_text_on_every_page() {
    const MARKUP: &str = "\"'><blink x=`y`>&#";
    let weapon = format!("[{MARKUP}] {{ ID=1; name={MARKUP}; {MARKUP}=1\nb=2; }}");
    let feature = format!("[{MARKUP}] {{ world={MARKUP}; category={MARKUP}; metal={MARKUP}; }}");
    let items = |version: &str| {
        V1::of([
            Item::folder("weapons", [Item::stored(format!("{MARKUP}.tdf"), &weapon)]),
            Item::folder("features", [Item::stored("f.tdf", &feature)]),
            Item::folder(MARKUP, [Item::stored("page.html", [MARKUP, version].concat())]),
            Item::stored("tab\tbell\x07\r\n 100%2F+?.svg", MARKUP),
            Item::stored("..", "unusable"),
            Item::stored("twice", "first"),
            Item::stored("twice", "second"),
        ])
    };
    let game = TestFolder::new();
    game.file("a&b='c' #1.ufo", items("1").bytes()).file("z.ufo", items("2").bytes());

    let replies = open(&game).crawl();
    assert!(replies.keys().any(|link| link.starts_with("/download") && link.contains("bell")));
    for (link, reply) in &replies {
        assert_eq!(reply.status, 200, "{link}");
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
        assert!(reply.header("content-security-policy").unwrap().starts_with("default-src 'none'"));
        if link.starts_with("/download") {
            assert_eq!(reply.header("content-type"), Some("application/octet-stream"));
            assert!(reply.header("content-disposition").unwrap().starts_with("attachment;"));
        } else {
            assert!(!reply.html().contains("<blink") && !reply.html().contains('\x07'), "{link}");
        }
    }
    let members = replies["/archive?name=z.ufo"].text();
    for shown in ["&lt;blink", "bell␇", ".. unusable name", "twice hidden by a later duplicate"] {
        assert!(members.contains(shown), "{shown} is not in {members}");
    }
}

#[test]
fn a_mark_that_would_reorder_the_text_is_shown_as_a_symbol() {
    let game = TestFolder::new();
    let page = open(&game).get("/files?q=a%E2%80%8Fb%E2%80%AEc");
    page.says(&["a\u{FFFD}b\u{FFFD}c"]).omits("\u{200F}");
}

#[test]
fn a_damaged_member_is_named_on_every_tab_and_is_not_downloaded() {
    let game = TestFolder::new();
    game.file("a.ufo", V1::of([Item::damaged("bad.txt")]).bytes());
    game.archive("b.ufo", &[("bad.txt", "fine")]);
    let site = open(&game);
    let cause = ["This file cannot be read", "a.ufo: bad.txt"];
    for view in ["text", "hex", "picture", "sound"] {
        site.get(&format!("/file?path=bad.txt&view={view}")).is(422).says(&cause);
    }
    site.get("/download?path=bad.txt").is(422).says(&cause);
    site.get("/file?path=bad.txt&view=layering").is(200).says(&["b.ufo loses"]).says(&cause);
}

#[test]
fn an_address_leads_nowhere_outside_the_game_and_a_wrong_one_gets_a_page() {
    let root = TestFolder::new();
    root.file("game/a.txt", "inside").file("outside.txt", "outside");
    let site = open(root.join("game"));
    for missing in [
        "/download?path=../outside.txt",
        "/download?path=..%5Coutside.txt&source=disk",
        "/download?path=outside.txt&source=..",
        "/archive?name=nothing.ufo",
        "/file?path=%FF%00",
        "/file",
        "/nowhere",
    ] {
        site.get(missing).is(404).says(&["Not found"]);
    }
    for garbled in ["/?page=-1", "/file?path=a.txt&view=html", "/definitions?kind=ships"] {
        site.get(garbled).is(400).says(&["cannot be understood"]);
    }
    for extreme in ["page=0", "line=0", &format!("line={0}&page={0}", usize::MAX)] {
        site.get(&format!("/file?path=a.txt&{extreme}")).is(200).says(&["inside"]);
    }
}

#[test]
fn stalled_downloads_are_turned_away_and_never_hold_up_a_page() {
    use std::io::{Read, Write};

    let game = TestFolder::new();
    // It is more than the host's buffers take.
    let site = open(game.file("big", vec![0; 16 << 20]).file("small", "small"));
    let (mut stalled, mut refused) = (Vec::new(), 0);
    for _ in 0..515 {
        let mut connection = std::net::TcpStream::connect(site.0).unwrap();
        connection
            .write_all(b"GET /download?path=big HTTP/1.1\r\nHost: localhost\r\n\r\n")
            .unwrap();
        let mut status = [0; 12];
        connection.read_exact(&mut status).unwrap();
        match &status {
            b"HTTP/1.1 200" => stalled.push(connection),
            b"HTTP/1.1 503" => refused += 1,
            other => panic!("{}", other.escape_ascii()),
        }
    }
    assert_eq!((stalled.len(), refused), (64, 451));
    site.get("/").is(200);
    assert_eq!(site.get("/download?path=small").is(200).html(), "small");
}
