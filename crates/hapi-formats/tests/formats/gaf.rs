use hapi_formats::draw::{Animation, AnimationFormat, DrawError, Rect, Sprite};
use hapi_formats::gaf::{self, FrameFault, Gaf, GafError, MAX_FRAMES};
use hapi_testkit::assets::{self, Frame, Pixels, Sequence};
use hapi_testkit::raw::{set_word, word_at};

use crate::{greys, rows, sprite};

/// Where the only frame of a file with one sequence starts.
const FRAME_AT: usize = 12 + 4 + 40 + 8;

fn fault_in(file: &[u8]) -> FrameFault {
    match Gaf::parse(file).unwrap().sequences().next().unwrap().validate() {
        Err(GafError::Frame { fault, .. }) => fault,
        other => panic!("{other:?}"),
    }
}

fn animate(sequence: Sequence, format: AnimationFormat) -> Result<Vec<u8>, DrawError> {
    let (file, mut out) = (assets::gaf_of(&[sequence]), Vec::new());
    let sequence = Gaf::parse(&file)?.sequences().next().unwrap();
    Animation::new(sequence)?.write(format, &greys(), &mut out)?;
    Ok(out)
}

#[test]
fn an_empty_file_has_no_sequences() {
    assert_eq!(Gaf::parse(&[]).unwrap().sequences().len(), 0);
}

#[test]
fn the_first_sequence_of_a_name_wins_whatever_its_case() {
    let dot = || Frame::filled(1, 1, 1);
    let file =
        assets::gaf_of(&[Sequence::new("Tree", [dot()]), Sequence::new("TREE", [dot(), dot()])]);
    assert_eq!(Gaf::parse(&file).unwrap().sequence("tREE").unwrap().frame_count(), 1);
}

#[test]
fn the_version_the_top_of_the_count_and_junk_after_a_name_are_ignored() {
    let mut file = assets::gaf(&["Tree\0junk"]);
    set_word(&mut file, 0, 0);
    set_word(&mut file, 4, 0xABCD_0001);
    let gaf = Gaf::parse(&file).unwrap();
    assert_eq!(gaf.sequences().map(|it| it.name()).collect::<Vec<_>>(), ["Tree"]);
}

#[test]
fn true_colour_files_and_other_kinds_of_file_are_refused() {
    let mut file = assets::gaf(&["Tree"]);
    set_word(&mut file, 0, 0x0001_0101);
    assert!(Gaf::parse(&file).unwrap_err().to_string().contains("TA3D"));
    assert!(matches!(Gaf::parse(b"<html>Not found</html>"), Err(GafError::TooManySequences(_))));
    assert!(matches!(Gaf::parse(b"GAF"), Err(GafError::NoHeader)));
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for frame in [Frame::filled(3, 2, 1), Frame::run_length(2, &[&[6, 1], &[6, 2]])] {
        let file = assets::gaf_of(&[Sequence::new("a", [frame])]);
        for len in 1..file.len() {
            let checked =
                Gaf::parse(&file[..len]).and_then(|gaf| gaf.sequence("a").unwrap().validate());
            assert!(checked.is_err(), "{len}");
        }
    }
}

#[test]
fn sequences_that_share_their_slots_are_refused() {
    let mut sequences = vec![Sequence::new("", []); 100];
    sequences[0] = Sequence::new("long", vec![Frame::filled(1, 1, 1); 100]);
    let mut file = assets::gaf_of(&sequences);
    (0..100).for_each(|number| set_word(&mut file, 12 + 4 * number, 412));
    assert_eq!(Gaf::parse(&file).unwrap_err(), GafError::Overlapping);
}

#[test]
fn a_frame_that_is_vast_nested_or_of_kingdoms_is_refused() {
    let mut file = assets::gaf(&["a"]);
    file[FRAME_AT + 9] = 4;
    assert_eq!(fault_in(&file), FrameFault::SixteenBit);
    set_word(&mut file, FRAME_AT, u32::MAX);
    assert_eq!(fault_in(&file), FrameFault::TooLarge(u16::MAX, u16::MAX));

    let layered = |layers| assets::gaf_of(&[Sequence::new("a", [Frame::layered(layers)])]);
    let nested = vec![Frame::layered([Frame::filled(1, 1, 1)])];
    assert_eq!(fault_in(&layered(nested)), FrameFault::NestedLayers);
    let vast = vec![Frame::run_length(4096, &[&[][..]; 4096]); 2];
    assert_eq!(fault_in(&layered(vast)), FrameFault::LayersTooLarge);
}

#[test]
fn the_key_is_transparent_in_a_raw_frame_and_black_is_not() {
    assert_eq!(
        rows(&sprite(Frame::raw(&[&[0, Frame::KEY, 2], &[Frame::KEY, 4, 5]]))),
        ["0 . 2", ". 4 5"]
    );
}

#[test]
fn runs_skip_repeat_and_copy_and_the_key_plays_no_part() {
    let (skip_1, repeat_2, copy_2) = (0b11, 0b110, 0b100);
    let frame = Frame::run_length(
        5,
        &[&[skip_1, repeat_2, 7, copy_2, Frame::KEY, 3], &[], &[copy_2, 1, 2]],
    );
    assert_eq!(rows(&sprite(frame)), [". 7 7 9 3", ". . . . .", "1 2 . . ."]);
}

#[test]
fn a_run_stops_at_the_width_and_at_the_end_of_its_row() {
    let (repeat_64, copy_4) = (0xFE, 0b1100);
    let frame = Frame::run_length(3, &[&[repeat_64, 7, repeat_64, 8], &[copy_4, 1]]);
    assert_eq!(rows(&sprite(frame)), ["7 7 7", "1 . ."]);
}

#[test]
fn layers_go_in_order_by_their_own_origins_and_are_not_clipped() {
    let layers = [Frame::filled(2, 1, 1).origin(1, 0), Frame::filled(2, 2, 2).origin(0, 1)];
    let sprite = sprite(Frame::layered(layers).origin(50, 50));
    assert_eq!(sprite.area(), Rect { x: -1, y: -1, width: 3, height: 2 });
    assert_eq!(rows(&sprite), [". 2 2", "1 2 2"]);
}

#[test]
fn only_a_layer_is_blended_by_its_blend_byte() {
    let glass = || Frame::filled(2, 1, 100).blended();
    assert_eq!(rows(&sprite(Frame::layered([Frame::filled(1, 1, 20), glass()]))), ["60 100~"]);
    assert_eq!(rows(&sprite(glass())), ["100 100"]);
}

#[test]
fn an_animation_is_as_large_as_all_its_frames_and_no_frame_lasts_no_time() {
    let frames = [
        Frame::filled(1, 1, 5).origin(2, 0).ticks(0),
        Frame::filled(1, 1, 6).origin(0, -1).ticks(7),
    ];
    let frames =
        Pixels::frames(&animate(Sequence::new("a", frames), AnimationFormat::Png).unwrap());
    assert_eq!(
        (frames[0].size, frames[0].delay, frames[1].delay),
        ((3, 2), Some((1, 30)), Some((7, 30)))
    );
    assert_eq!(frames[0].extent_of(5), Some([0, 0, 1, 1]));
    assert_eq!((frames[1].extent_of(6), frames[1].at(0, 0)[3]), (Some([2, 1, 1, 1]), 0));
}

#[test]
fn a_gif_keeps_the_colours_the_holes_and_the_whole_duration() {
    let frames = vec![Frame::raw(&[&[77, Frame::KEY]]).ticks(1); 3];
    let file = animate(Sequence::new("a", frames).looping(), AnimationFormat::Gif).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!((&frame.buffer[..4], frame.buffer[7]), (&[77, 77, 77, 255][..], 0));
        delays.push(frame.delay);
    }
    assert_eq!((delays, decoder.repeat()), (vec![3, 4, 3], gif::Repeat::Infinite));
}

#[test]
fn frames_that_are_far_apart_or_absent_make_no_animation() {
    let frames = [Frame::filled(1, 1, 1).origin(30_000, 0), Frame::filled(1, 1, 1)];
    let far_apart = animate(Sequence::new("a", frames), AnimationFormat::Png);
    assert!(matches!(far_apart, Err(DrawError::TooLarge(30_001, 1))));
    assert!(matches!(
        animate(Sequence::new("a", []), AnimationFormat::Png),
        Err(DrawError::NoFrames(_))
    ));
}

#[test]
fn a_file_may_have_as_many_frames_as_the_limit_and_no_more() {
    let with_frames = |count| {
        let half = |count| Sequence::new("a", vec![Frame::filled(1, 1, 1); count]);
        Gaf::parse(&assets::gaf_of(&[half(count / 2), half(count - count / 2)])).map(drop)
    };
    assert_eq!(with_frames(MAX_FRAMES), Ok(()));
    assert_eq!(with_frames(MAX_FRAMES + 1), Err(GafError::TooManyFrames(MAX_FRAMES + 1)));
}

#[test]
fn a_cut_that_takes_a_sequence_twice_shares_its_pixels_and_none_of_its_offsets() {
    let frame = Frame::layered([Frame::raw(&[&[1, 2]]).origin(3, 4)]);
    let original = assets::gaf_of(&[Sequence::new("old", [frame])]);
    let sequence = Gaf::parse(&original).unwrap().sequence("old").unwrap();
    let file = gaf::cut(&[(sequence, b"a"), (sequence, b"b")]).unwrap();

    for name in ["a", "b"] {
        let frame = Gaf::parse(&file).unwrap().sequence(name).unwrap().frames().next().unwrap();
        let sprite = Sprite::of(&frame.unwrap());
        assert_eq!((rows(&sprite), sprite.area().x), (vec!["1 2".into()], -3));
    }
    let follow = |at: usize| word_at(&file, at) as usize;
    let [a, b] = [12, 16].map(|entry| {
        let record = follow(follow(entry) + 40);
        let table = follow(record + 16);
        [record, table, follow(table), follow(follow(table) + 16)]
    });
    assert_eq!([0, 1, 2, 3].map(|part| a[part] == b[part]), [false, false, false, true]);
}
