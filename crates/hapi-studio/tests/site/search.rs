//! Search, beyond the files in the game.

use hapi_testkit::TestFolder;

use crate::open;

#[test]
fn search_finds_a_file_in_an_unmounted_archive_and_an_archive_by_name() {
    let game = TestFolder::new();
    game.archive("Backup/Hover.ufo", &[("units/skimmer.fbi", "unused")])
        .archive("Tanks.ufo", &[("a", "")]);
    let site = open(&game);
    let page = site.get("/files?q=skimmer").omits("No file matches");
    let page = page.says(&["not mounted", "skimmer.fbi", "Backup/Hover.ufo"]);
    site.get(&page.link("/file?")).is(200).says(&["does not mount it", "unused"]);
    site.get("/files?q=*.ufo").says(&["Archives", "Tanks.ufo mounted", "Hover.ufo not mounted"]);
    site.get(&site.get("/files?q=tank").link("Tanks.ufo")).says(&["mounts it"]);
}

#[test]
fn no_search_box_refuses_what_is_typed() {
    let game = TestFolder::new();
    let site = open(game.archive("a.ufo", &[("features/f.tdf", "[Oak] {}")]));
    for typed in ["arm**", "***", "%5B", "a%5B%5D*", "%5B!%5D", "**a/**b", "%5C", "%5Bz-a%5D"] {
        for page in ["/files?", "/archive?name=a.ufo&", "/definitions?kind=features&"] {
            site.get(&format!("{page}q={typed}")).is(200);
        }
    }
}
