//! Problems, and the sources of definitions.

use hapi_testkit::TestFolder;

use crate::{Client, open, unit};

/// A dropped unit in one archive, and swallowed text in another.
fn faulty_game() -> TestFolder {
    let game = TestFolder::new();
    game.archive("a.ufo", &[("units/tank.fbi", unit("tank").replace("Humongous", "Cavedog"))])
        .archive("b.ufo", &[("weapons/w.tdf", "[ZAP]\n{\nID=1;\nrange=5\nreload=2;\n}")]);
    game
}

#[test]
fn findings_are_filtered_by_severity_kind_and_archive() {
    let game = faulty_game();
    let site = open(&game);
    site.get("/problems").says(&["tank.fbi", "w.tdf"]);
    for filter in ["severity=error", "severity=Error", "code=Unit-Copyright", "archive=a.ufo"] {
        site.get(&format!("/problems?{filter}")).says(&["tank.fbi"]).omits("w.tdf");
    }
    site.get("/problems?severity=warning&archive=").says(&["w.tdf"]).omits("tank.fbi");
    site.get("/problems?severity=error&archive=b.ufo").says(&["No findings"]);
    site.get("/problems?severity=fatal").is(400).says(&["fatal", "error, warning"]);
}

#[test]
fn a_finding_leads_to_its_line_and_is_shown_under_it() {
    let game = faulty_game();
    let site = open(&game);
    let link = site.get("/problems").link("w.tdf");
    assert!(link.ends_with("line=4"), "{link}");
    site.get(&link).says(&["4 range=5", "semicolon", "5 reload=2;"]);
    site.get("/").says(&["Errors 1"]);
}

#[test]
fn many_findings_are_paged() {
    let game = TestFolder::new();
    (0..60).for_each(|index| _ = game.file(format!("junk{index:02}.ufo"), "junk"));
    let site = open(&game);
    let first = site.get("/problems?severity=error").says(&["1–50 of 60"]);
    assert_eq!(first.link("page=2"), "/problems?severity=error&page=2");
}

#[test]
fn definitions_show_each_winner_above_what_it_displaced() {
    let game = TestFolder::new();
    game.archive("a.ufo", &[("weapons/a.tdf", "[ZAP] { ID=7; }"), ("units/t.fbi", &unit("t"))])
        .archive(
            "b.hpi",
            &[
                ("weapons/b.tdf", "[LASER] { ID=7; } [GUN] { ID=8; }"),
                ("features/f.tdf", "[Oak] {}"),
            ],
        );
    let site = open(&game);
    site.get("/definitions?layout=sources").says(&["t The t", "a.ufo"]);
    site.get("/definitions?kind=features&layout=sources").says(&["Oak", "f.tdf", "b.hpi"]);
    site.get("/definitions?kind=weapons&q=zap&layout=sources")
        .says(&["7 LASER", "b.hpi", "ZAP Displaced: the last weapon loaded keeps the ID", "a.ufo"])
        .omits("GUN");
}

#[test]
fn an_address_names_an_archive_in_any_case() {
    let game = faulty_game();
    let site = open(&game);
    site.get("/archive?name=A.UFO").is(200).says(&["tank.fbi"]);
    site.get("/file?path=units/tank.fbi&source=A.UFO").is(200).says(&["Cavedog"]);
    site.get("/problems?archive=A.UFO").is(200).says(&["tank.fbi"]).omits("w.tdf").omits("A.UFO");
}

#[test]
fn a_displaced_definition_that_is_searched_for_is_shown_and_a_link_leads_to_all() {
    let game = TestFolder::new();
    let weapons: String =
        ('A'..='Z').map(|letter| format!("[GUN{letter}] {{ ID=7; }}\n")).collect();
    let site = open(game.archive("a.ufo", &[("weapons/w.tdf", weapons)]));
    let page = site.get("/definitions?kind=weapons&q=gunm&layout=sources").says(&[
        "GUNZ",
        "GUNM Displaced",
        "20 more",
    ]);
    assert_eq!(site.get(&page.link("name=GUNZ")).text().matches("Displaced:").count(), 25);
}

#[test]
fn a_file_shows_its_findings_past_the_fiftieth() {
    let game = TestFolder::new();
    let weapons: String = (0..61).map(|index| format!("[GUN{index}] {{ ID=7; }}\n")).collect();
    let site = open(game.archive("a.ufo", &[("weapons/w.tdf", weapons)]));
    let page = site.get("/file?path=weapons/w.tdf").says(&["60 [GUN59]", "GUN59", "61 [GUN60]"]);
    site.get(&page.link("/problems?")).says(&["Only weapons/w.tdf", "GUN0"]);
}

#[test]
fn a_command_names_the_game_from_any_folder_and_a_name_never_looks_like_one() {
    use hapi_context::{CommandLine, Invocation};

    let game = TestFolder::new();
    game.archive("`kbot ctx delete ta`.ufo", &[("weapons/a.tdf", "[A] { ID=7; }")])
        .archive("b.ufo", &[("weapons/b.tdf", "[B] { ID=7; }")]);
    let typed = CommandLine::default().path("ta").word("--first-scan");
    let invocation = Invocation { game: typed, ..Invocation::default() };
    let studio = hapi_studio::Studio::new(hapi_vfs::Vfs::builder(&game)).invocation(invocation);
    let page = Client::start(studio).get("/problems?code=weapon-id-clash");
    let page =
        page.says(&["In a terminal, run", "kbot mount fix ", "/hapi-studio/ta", " --first-scan"]);
    assert_eq!(page.html().matches("<code").count(), 1);
}

#[test]
fn notes_are_listed_only_when_asked_for() {
    let game = TestFolder::new();
    game.archive("totala1.hpi", &[("weapons/w.tdf", "[ZAP] { ID=1; soundstart=bang; }")]);
    game.file("palettes/palette.pal", hapi_testkit::assets::grey_palette());
    let site = open(&game);
    let page = site.get("/problems").says(&["Notes 1", "sound-missing"]).omits("bang.wav");
    site.get(&page.link("severity=note")).says(&["sounds/bang.wav is missing", "See ZAP"]);
}

#[test]
fn what_a_base_game_might_cure_is_held_back_and_is_no_all_clear() {
    let game = TestFolder::new();
    game.archive("a.ufo", &[("weapons/w.tdf", "[ZAP] { ID=1; model=dart; }")]);
    let site = open(&game);
    for address in ["/problems", "/definitions?kind=weapons&name=zap"] {
        let page = site.get(address).says(&["not listed", "The base game is not here"]);
        let page = page.omits("dart.3do is missing").omits("nothing wrong").omits("No problems");
        site.get(&page.link("held=true")).says(&["objects3d/dart.3do is missing"]);
    }
}

#[test]
fn a_definition_that_is_installed_but_not_loaded_is_listed_with_the_cause() {
    let game = faulty_game();
    let site = open(&game);
    let cause = ["tank is in units/tank.fbi", "refuses its Copyright"];
    site.get("/definitions").says(&["Installed, but not in the game"]).says(&cause);
    site.get("/definitions?name=tank").is(404).says(&cause);
    site.get("/definitions?q=other").omits("tank");
}

#[test]
fn a_finding_with_many_places_names_the_first_and_counts_the_rest() {
    let game = TestFolder::new();
    let paths = Vec::from_iter((0..100).map(|number| format!("units/u{number:02}.fbi")));
    let text = |path: &str| unit(&path[6..9]).replace('}', "Objectname=gone; }");
    let units = Vec::from_iter(paths.iter().map(|path| (path.as_str(), text(path))));
    let site = open(game.archive("a.ufo", &units));
    let page = site.get("/problems?held=true&code=unit-missing-model");
    page.says(&["99 other places", "u20.fbi", "and 79 more"]).omits("u21.fbi");
}

#[test]
fn the_gallery_of_a_folder_with_no_game_says_so() {
    let folder = TestFolder::new();
    let site = open(folder.file("notes.txt", "notes"));
    site.get("/definitions").says(&["No definitions to show", "-C"]).omits("would load none");
}
