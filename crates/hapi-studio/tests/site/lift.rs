//! A unit or a map, downloaded with what it needs.

use hapi_archive::Archive;
use hapi_testkit::demo;

use crate::{Reply, open};

#[track_caller]
fn assert_holds(reply: Reply, file_name: &str, paths: &[&str]) {
    let reply = reply.is(200);
    assert!(reply.header("content-disposition").unwrap().ends_with(file_name));
    let archive = Archive::from_bytes(reply.body).unwrap();
    for path in paths {
        assert!(!archive.tree().file(path).unwrap().read().unwrap().is_empty(), "{path}");
    }
}

#[test]
fn a_unit_and_a_map_come_with_what_they_need() {
    let site = open(demo());
    let download =
        |query: &str| site.get(&site.get(&format!("/definitions?{query}")).link("/lift"));
    let unit = ["units/armkite.fbi", "objects3d/armkite.3do", "scripts/armkite.cob"];
    assert_holds(download("name=armkite"), "ARMKITE.ufo", &unit);
    let map = ["maps/Twin Shores.ota", "maps/Twin Shores.tnt"];
    assert_holds(download("kind=maps&name=twin+shores"), "Twin%20Shores.ufo", &map);
    site.get("/lift?kind=units&name=*").is(404);
    site.get("/lift?name=armkite").is(400);
}

#[test]
fn what_is_missing_is_named_and_a_second_link_goes_on_anyway() {
    let site = open(demo());
    let refusal = site.get("/lift?kind=units&name=corboar").is(422);
    let refusal = refusal.says(&["would be incomplete", "bigscrap.3do", "Download it anyway"]);
    assert_holds(site.get(&refusal.link("incomplete=true")), "CORBOAR.ufo", &["units/corboar.fbi"]);
}
