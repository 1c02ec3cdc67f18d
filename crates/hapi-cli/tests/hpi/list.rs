//! `list` and `cat`.

use hapi_testkit::Random;
use hapi_testkit::raw::{Item, V1, V2};
use serde_json::json;

use crate::{Hpi, with_archive, with_sample};

#[test]
fn a_plain_list_is_one_file_a_line_in_stored_order_and_case() {
    let run = with_sample().hpi("list a.ufo").exits(0);
    assert_eq!(run.stdout, "Units/ZEUS.fbi\nUnits/arm.FBI\nmaps/[V] Map.ota\nread.me\n");
}

#[test]
fn patterns_add_up_and_no_match_is_an_empty_list() {
    let kbot = with_sample();
    let list = |patterns| kbot.hpi(&format!("list a.ufo {patterns}")).exits(0).stdout;
    assert_eq!(list("-p *.Fbi"), "Units/ZEUS.fbi\nUnits/arm.FBI\n");
    assert_eq!(list(r"-p read.* --pattern units\a*"), "Units/arm.FBI\nread.me\n");
    assert_eq!(list("-p *.none"), "");
    assert_eq!([list("-p a**"), list("-p [^z]*.fbi")], ["Units/arm.FBI\n"; 2]);
    assert_eq!(list("--pattern=").lines().count(), 4);
}

#[test]
fn a_verbose_list_has_sizes_methods_dates_and_marks() {
    let items =
        [Item::lz77("a", "old"), Item::zlib("A", "newer").dated(86_400), Item::damaged("..")];
    let run = with_archive(V2::of(items).bytes()).hpi("list a.ufo -v").exits(0);
    let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows =
        "3 lz77 a shadowed by a later entry 5 zlib 1970-01-02T00:00:00Z A 7 lz77 .. unusable name";
    assert!(words.contains(rows), "{}", run.stdout);
    run.prints("TA 3.1c would mount: no").prints("3 of 3 files");
}

#[test]
fn the_json_list_has_every_documented_key() {
    let expected = json!({
        "archive": "a.ufo", "game_mount": "TA 3.1c would mount: yes", "total": 4, "matched": 1,
        "entries": [
            {"path": "read.me", "size": 5, "compressed": true, "method": "lz77", "visibility": "visible"},
        ],
    });
    assert_eq!(with_sample().hpi("list a.ufo -p *.me --json").exits(0).json(), expected);
}

#[test]
fn cat_writes_exactly_the_bytes_of_the_entry_that_the_game_reads() {
    let data = Random(1).noise(150_000);
    let items = [Item::stored("a", "old"), Item::zlib("A", &data), Item::stored("empty", "")];
    let kbot = with_archive(V1::of([Item::folder("d", items)]).bytes());
    assert!(kbot.hpi(r"cat a.ufo D\a").exits(0).bytes == data);
    assert_eq!(kbot.hpi("cat a.ufo d/empty").exits(0).bytes, b"");
}

#[test]
fn cat_names_a_member_that_is_absent_a_folder_or_damaged() {
    let kbot = with_archive(V1::of([Item::folder("d", [Item::damaged("bad")])]).bytes());
    for (path, cause) in [("none", "no such file"), ("d", "no such file"), ("d/bad", "damaged")] {
        let run = kbot.hpi(&format!("cat a.ufo {path}")).exits(1);
        assert_eq!(run.complains(&format!("a.ufo: {path}: {cause}")).stdout, "");
    }
}
