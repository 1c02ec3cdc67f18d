//! The galleries, and the pages of units, weapons, features and maps.

use hapi_testkit::assets::{Frame, Sequence, gaf_of, grey_palette, pcx};
use hapi_testkit::{TestFolder, demo};

use crate::{open, unit};

fn unit_with(name: &str, fields: &str) -> Vec<u8> {
    unit(name).replace('}', &format!("{fields}\n}}")).into_bytes()
}

#[test]
fn units_are_searched_filtered_and_sorted_by_number() {
    let game = TestFolder::new();
    game.archive(
        "a.ufo",
        &[
            ("units/ant.fbi", unit_with("ant", "Side=ARM; BuildCostMetal=90;")),
            ("units/bee.fbi", unit_with("bee", "Side=arm;")),
            ("units/cow.fbi", unit_with("cow", "Side=CORE; BuildCostMetal=100;")),
            ("weapons/w.tdf", b"[COWBELL] { ID=1; }".to_vec()),
        ],
    );
    let site = open(&game);
    let page = site.get("/definitions").says(&[
        "ARM 2 CORE 1",
        "The ant ant Metal 90",
        "The bee",
        "The cow",
    ]);
    let dearest =
        site.get(&page.link("sort=buildcostmetal")).says(&["The cow", "The ant", "The bee"]);
    site.get(&dearest.link("reverse")).says(&["The ant", "The cow", "The bee"]);
    site.get("/definitions?side=Arm").says(&["The ant", "The bee"]).omits("The cow");
    site.get("/definitions?q=COW").says(&["Also 1 weapon", "The cow"]).omits("The ant");
    site.get("/definitions?side=none").says(&["None passes these filters"]);
    site.get("/definitions?sort=price").is(400).says(&["price", "buildcostmetal"]);
}

#[test]
fn a_gallery_is_paged_and_its_pictures_are_lazy() {
    let game = TestFolder::new();
    let rocks: String = (0..130).map(|index| format!("[Rock{index:03}] {{}}")).collect();
    let site = open(game.archive("a.ufo", &[("features/f.tdf", rocks)]));
    let first = site.get("/definitions?kind=features").says(&["1–60 of 130"]).omits("Rock060");
    assert_eq!(first.html().matches("loading=\"lazy\"").count(), 60);
    site.get(&first.link("page=3")).says(&["Rock120", "Rock129"]);
}

#[test]
fn a_unit_has_its_pictures_stats_weapons_builders_and_needs() {
    let site = open(demo());
    let page = site.get("/definitions?name=armlark").is(200).says(&[
        "Lark ARMLARK",
        "Balance.ufo",
        "Metal 48",
        "Health 240 Build time",
        "Light Laser Weapon1 · Damage 55",
        "Built by",
        "ARMCOM · page 1",
        "`MaxDamage` has no semicolon",
        "What it needs",
        "objects3d/ARMLARK.3do",
        "totala1.hpi",
        "What it displaces",
    ]);
    assert_eq!(site.get(&page.link("/picture?path=objects3d/")).pixels().size, (512, 512));
    site.get(&page.link("/thumbnail?kind=units&name=ARMLARK")).pixels();
    site.get("/definitions?name=armkite").says(&["No findings"]);
}

#[test]
fn a_unit_shows_the_findings_on_what_it_needs_and_they_lead_back_to_it() {
    let site = open(demo());
    site.get("/definitions?name=corboar")
        .says(&[
            "objects3d/bigscrap.3do is missing",
            "What it needs",
            "bigscrap.3do object missing",
        ])
        .omits("SKATE_GUN loses");
    site.get("/problems?code=button-clash").link("/definitions?kind=units&name=CORBOAR");
    site.get("/problems?code=feature-missing-model").link("kind=features&name=CORBOAR_heap");
    site.get("/file?path=units/corboar.fbi").link("/definitions?kind=units&name=CORBOAR");
    site.get("/file?path=maps/twin+shores.tnt").link("/definitions?kind=maps&name=Twin+Shores");
}

#[test]
fn build_pages_have_the_layout_of_the_game_with_a_clash_marked() {
    let page = open(demo()).get("/definitions?name=corcom");
    let page = page.says(&[
        "Page 1 CORCOM1.gui",
        "CORHARE, which is not defined",
        "Page 2",
        "clash On page 2, CORBOAR",
        "loses its button to CORSKATE",
    ]);
    let forge = r#"name=CORFORGE&amp;art=CORCOM1.gui" x="0" y="91" width="64" height="64""#;
    assert!(page.html().contains(forge));
    assert_eq!(page.html().matches(r#"class="clash""#).count(), 1);
    assert!(page.html().contains(r#"class="clash" x="0" y="27""#));
}

#[test]
fn a_button_has_the_picture_of_its_page_and_a_weapon_the_middle_of_its_explosion() {
    let game = TestFolder::new();
    let sequence = |name| Sequence::new(name, [7, 8, 9].map(|grey| Frame::filled(2, 2, grey)));
    game.archive(
        "a.ufo",
        &[
            ("palettes/palette.pal", grey_palette()),
            ("units/ant.fbi", unit_with("ant", "")),
            ("unitpics/ant.pcx", pcx(3, 3, [1, 2, 3])),
            ("anims/lab1.gaf", gaf_of(&[sequence("ant"), sequence("boom")])),
            (
                "weapons/w.tdf",
                b"[ZAP] { ID=1; explosiongaf=lab1; explosionart=boom; } [DUD] { ID=2; }".to_vec(),
            ),
        ],
    );
    let site = open(&game);
    let corner = |query: &str| site.get(&format!("/thumbnail?{query}")).pixels().at(0, 0);
    assert_eq!(corner("kind=units&name=ant&art=lab1.gui"), [7, 7, 7, 255]);
    assert_eq!(corner("kind=units&name=ant&art=lab2.gui"), [1, 2, 3, 255]);
    assert_eq!(corner("kind=weapons&name=zap"), [8, 8, 8, 255]);
    let blank = site.get("/thumbnail?kind=weapons&name=dud").is(200);
    assert_eq!(blank.header("content-type"), Some("image/svg+xml"));
    site.get("/definitions?kind=weapons&name=dud").says(&["The game has no picture of it"]);
}

#[test]
fn weapons_and_features_say_who_uses_them_and_features_are_shelved_by_world() {
    let site = open(demo());
    site.get("/definitions?kind=weapons")
        .says(&["Light Laser 1 · DEMO_LASER Damage 55", "displaces SKATE_GUN"]);
    site.get("/definitions?kind=weapons&name=demo_laser").says(&["Used by", "ARMCOM · Weapon1"]);
    site.get("/definitions?kind=features").says(&["green / trees Birch", "Pine", "urban / cars"]);
    site.get("/definitions?kind=features&world=GREEN&category=trees")
        .says(&["Pine"])
        .omits("Boulder");
    site.get("/definitions?kind=features&name=pine").says(&["Used by", "Twin Shores"]);
}

#[test]
fn a_map_has_its_minimap_preview_features_and_lint() {
    let site = open(demo());
    let gallery = site.get("/definitions?kind=maps").says(&[
        "Birch Atoll",
        "Players 4",
        "Reed Delta",
        "Twin Shores",
    ]);
    site.get(&gallery.link("/thumbnail?kind=maps&name=Twin")).pixels();
    let page = site.get(&gallery.link("/definitions?kind=maps&name=Twin")).says(&[
        "2 starts",
        "Pine × 102",
        "Lint 0 No findings",
    ]);
    assert_eq!(site.get(&page.link("/picture")).pixels().size, (1024, 1024));
    assert_eq!(site.get(&page.link("drawing=heights")).pixels().size, (64, 64));
    site.get("/definitions?kind=maps&name=reed+delta").says(&[
        "Reeds",
        "not defined",
        "Lint",
        "nothing defines the feature Reeds",
    ]);
}

#[test]
fn a_map_lists_the_features_of_its_schema_and_one_with_no_terrain_says_so() {
    let game = TestFolder::new();
    let ota = "[GlobalHeader] { [Schema 0] { Type=Network 1; [features] { [feature0] { Featurename=Elm; XPos=1; ZPos=1; } } } }";
    game.archive(
        "totala1.hpi",
        &[
            ("maps/isle.ota", ota.into()),
            ("maps/isle.tnt", hapi_testkit::assets::tnt(&["Oak"])),
            ("maps/lost.ota", ota.into()),
        ],
    );
    let site = open(&game);
    site.get("/definitions?kind=maps&name=isle").says(&["Oak × 1", "Elm in a schema"]);
    site.get("/definitions?kind=maps&name=lost")
        .is(200)
        .says(&["Its terrain is missing", "lost.tnt"])
        .omits("No findings");
}
