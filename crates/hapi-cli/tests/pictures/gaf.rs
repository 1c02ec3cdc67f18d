use hapi_testkit::assets::{self, Frame, Pixels, Sequence};
use hapi_testkit::kbot;
use serde_json::json;

use crate::{picture, run, with_game};

fn sparks() -> Vec<u8> {
    let frames = [
        Frame::filled(2, 1, 249).origin(1, -3).ticks(0),
        Frame::run_length(1, &[&[0, 7]]).ticks(14),
    ];
    assets::gaf_of(&[
        Sequence::new("Spark", frames).looping(),
        Sequence::new("Dot", [Frame::filled(1, 1, 1)]),
    ])
}

#[test]
fn list_shows_each_sequence_from_a_file_or_from_stdin() {
    let kbot = kbot!();
    kbot.work.file("fx.gaf", sparks());
    assert_eq!(
        run(&kbot, "gaf list fx.gaf").exits(0).stdout,
        "fx.gaf: 2 sequences
  #  Name   Frames  Loops  Ticks  Seconds
  0  Spark       2  yes       15     0.50
  1  Dot         1  no         2     0.07
"
    );
    let piped =
        kbot.run_with_input(&["gaf", "list", "--stream", "--json"], sparks()).exits(0).json();
    let first = json!({"number": 0, "name": "Spark", "frames": 2, "loops": true, "duration_ticks": 15, "duration_sec": 0.5});
    assert_eq!(piped["sequences"][0], first);
    run(&kbot, "gaf list").exits(2);
}

#[test]
fn an_empty_file_is_an_empty_list_and_bad_ones_name_their_cause() {
    let (kbot, file) = (kbot!(), sparks());
    kbot.work.file("empty.gaf", "").file("cut.gaf", &file[..file.len() - 1]);
    kbot.work.file("remake.gaf", [&[1, 1, 1, 0], &file[4..]].concat()).file("folder/a", "");
    run(&kbot, "gaf list empty.gaf").exits(0).prints("0 sequences");
    run(&kbot, "gaf export empty.gaf").exits(1).complains("it has 0 sequences");
    run(&kbot, "gaf list remake.gaf")
        .exits(1)
        .complains("remake.gaf: it is a true-colour GAF of the TA3D");
    run(&kbot, "gaf list cut.gaf").exits(1).prints("Spark").complains("\"Dot\" passes the end");
    kbot.work.file("none.gaf", assets::gaf(&[])).archive("mod.ufo", &[("fx.gaf", &file)]);
    run(&kbot, "gaf list none.gaf").exits(0).prints("0 sequences");
    run(&kbot, "gaf list mod.ufo").exits(1).complains("mod.ufo: it is not a GAF file");
    run(&kbot, "gaf list folder").exits(1).complains("folder: it is not a file");
    run(&kbot, "gaf list lost.gaf").exits(1).complains("no such file, and no game folder");
    assert!(!kbot.work.join("empty.png").exists());
}

#[test]
fn export_takes_the_name_of_its_input_and_replaces_nothing_unasked() {
    let kbot = kbot!();
    kbot.work.file("art/fx.gaf", sparks());
    run(&kbot, "gaf export art/fx.gaf")
        .exits(0)
        .prints("Wrote fx.png: sequence 0 (Spark), 2 frames");
    let frames = Pixels::frames(&kbot.work.read("fx.png"));
    assert_eq!((frames.len(), frames[0].size, frames[0].at(0, 3)), (2, (2, 4), [255, 0, 0, 255]));

    run(&kbot, "gaf export art/fx.gaf").exits(0);
    run(&kbot, "gaf export art/fx.gaf --sequence dot").exits(1).complains("--force");
    run(&kbot, "gaf export art/fx.gaf --sequence 2 --force")
        .exits(1)
        .complains("no sequence \"2\"");
    assert_eq!(Pixels::frames(&kbot.work.read("fx.png")), frames);
    run(&kbot, "gaf export art/fx.gaf --sequence dot --force").exits(0);
    assert_eq!(Pixels::of(&kbot.work.read("fx.png")).size, (1, 1));

    run(&kbot, "gaf export art/fx.gaf --format gif").exits(0);
    run(&kbot, "gaf export art/fx.gaf -t other.GIF").exits(0);
    assert!(
        kbot.work.read("fx.gif").starts_with(b"GIF89a")
            && kbot.work.read("other.GIF") == kbot.work.read("fx.gif")
    );
}

#[test]
fn the_palette_is_the_chosen_one_or_the_games_or_the_built_in_one() {
    let kbot = with_game(&[("anims/fx.gaf", sparks())]);
    kbot.work.file("fx.gaf", sparks()).file("mine.PCX", assets::pcx(2, 2, [7, 8, 9]));
    let colour =
        |rest: &str| picture(&kbot, &format!("gaf export fx.gaf --sequence 1 -t -{rest}")).at(0, 0);
    assert_eq!(colour(""), [128, 0, 0, 255]);
    assert_eq!(colour(" --vfs game"), [1, 1, 1, 255]);
    assert_eq!(colour(" -C game --palette mine.PCX"), [7, 8, 9, 255]);
    kbot.work
        .file("game/palettes/palette.pal", "")
        .file("game/palettes/palette.pcx", assets::pcx(2, 2, [4, 5, 6]));
    assert_eq!(colour(" -C game"), [4, 5, 6, 255]);
    run(&kbot, "gaf export fx.gaf --palette fx.gaf").exits(1).complains("too few for a palette");
}

#[test]
fn a_file_of_the_game_is_found_by_its_path_or_its_bare_name() {
    let gaf = |path| (path, assets::gaf(&["a"]));
    let kbot = with_game(
        &["anims/fx.gaf", "textures/fx.gaf", "textures/steel.gaf", "a/twin.gaf", "b/twin.gaf"]
            .map(gaf),
    );
    let found = |name| {
        run(&kbot, &format!("gaf list {name} -C game --json")).exits(0).json()["file"].clone()
    };
    let names = ["FX", "fx.gaf", "Textures\\FX.gaf", "steel"];
    assert_eq!(
        names.map(found),
        ["anims/fx.gaf", "anims/fx.gaf", "textures/fx.gaf", "textures/steel.gaf"]
    );
    run(&kbot, "gaf list twin -C game").exits(1).complains("a/twin.gaf, b/twin.gaf");
    run(&kbot, "gaf list lost -C game")
        .exits(1)
        .complains("the game has no .gaf file of that name");

    let inside = hapi_testkit::Run::of(
        kbot.command(&["gaf", "list", "fx"]).current_dir(kbot.work.join("game")),
    );
    inside.exits(0).prints("anims/fx.gaf");
    run(&kbot, "ctx add game --alias mine --game totala").exits(0);
    run(&kbot, "gaf list fx --context mine").exits(0).prints("anims/fx.gaf");
}

#[test]
fn a_gaf_of_kingdoms_is_drawn_only_if_its_palette_is_known() {
    let kbot = kbot!();
    kbot.work.file("fx.gaf", sparks());
    let line = "gaf export fx.gaf --sequence 1 --game takingdoms -t -";
    run(&kbot, line).exits(1).complains("its palette is not known");
    kbot.work.file("FX.pcx", assets::pcx(2, 2, [7, 8, 9]));
    assert_eq!(picture(&kbot, line).at(0, 0), [7, 8, 9, 255]);
}

#[test]
fn dump_writes_each_frame_the_animation_and_a_table() {
    let kbot = kbot!();
    kbot.work.file("fx.gaf", sparks());
    run(&kbot, "gaf dump fx.gaf").exits(0).prints("Wrote 7 files");
    assert_eq!(
        String::from_utf8(kbot.work.read("fx/Spark/frames.csv")).unwrap(),
        "frame,width,height,origin_x,origin_y,transparency,duration_ticks,duration_sec,storage,blend
0,2,1,1,-3,9,1,0.033,raw,0
1,1,1,0,0,9,14,0.467,run-length,0
"
    );
    assert_eq!(Pixels::of(&kbot.work.read("fx/Spark/0.png")).size, (2, 1));
    assert_eq!(Pixels::frames(&kbot.work.read("fx/Spark/animated.png")).len(), 2);

    run(&kbot, "gaf dump fx.gaf").exits(0).prints("7 already there");
    kbot.work.file("fx/Dot/0.png", "mine");
    run(&kbot, "gaf dump fx.gaf").exits(1).complains("--force");
    assert_eq!(kbot.work.read("fx/Dot/0.png"), b"mine");
}

#[test]
fn no_name_of_a_sequence_leads_outside_the_target_or_onto_another() {
    let kbot = kbot!();
    let file = assets::gaf(&["../up", "/abs", "", "twin", "TWIN", "..", "cut"]);
    kbot.work.file("fx.gaf", &file[..file.len() - 1]);
    run(&kbot, "gaf dump fx.gaf -t out").exits(1).complains("sequence 6 is left out");
    let folders: Vec<String> =
        kbot.work.listing().into_iter().filter(|path| path.ends_with('/')).collect();
    assert_eq!(
        folders,
        ["out/", "out/TWIN_4/", "out/_2/", "out/__/", "out/___up/", "out/_abs/", "out/twin/"]
    );
}

#[test]
fn the_layers_of_all_sequences_count_against_the_limit_of_one_dump() {
    let layers = vec![Frame::run_length(4096, &[&[][..]; 16]); 255];
    let sequence = Sequence::new("deep", vec![Frame::layered(layers); 33]);
    let kbot = kbot!();
    kbot.work.file("fx.gaf", assets::gaf_of(&[sequence.clone(), sequence]));
    run(&kbot, "gaf dump fx.gaf").exits(1).complains("would paint more than");
    assert!(!kbot.work.join("fx").exists());
}
