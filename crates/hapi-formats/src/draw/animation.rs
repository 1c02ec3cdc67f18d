//! A sequence as an animated PNG or GIF.

use std::io::Write;

use super::error::DrawError;
use super::rect::Rect;
use super::sprite::Sprite;
use crate::gaf::{Frame, Sequence, TICKS_PER_SECOND};
use crate::{Image, Palette};

/// How hard the GIF encoder looks for a palette, for a frame that has more than 256 colours.
const GIF_SPEED: i32 = 10;

/// The kinds of file that an animation can become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnimationFormat {
    /// APNG, or a plain PNG if there is one frame.
    #[default]
    Png,
    /// GIF, whose times are rounded to hundredths of a second.
    Gif,
}

impl AnimationFormat {
    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            AnimationFormat::Png => "png",
            AnimationFormat::Gif => "gif",
        }
    }
}

/// A sequence that is known to be fit to draw. Its frames are decoded one at a time.
#[derive(Clone, Debug)]
pub struct Animation<'a> {
    sequence: Sequence<'a>,
    area: Rect,
    /// How many pixels the layers of all its frames hold.
    decoded: u64,
}

impl<'a> Animation<'a> {
    /// Checks every frame, and finds the rectangle that holds them all.
    pub fn new(sequence: Sequence<'a>) -> Result<Animation<'a>, DrawError> {
        if sequence.frame_count() == 0 {
            return Err(DrawError::NoFrames(sequence.name().into_owned()));
        }
        let (mut area, mut decoded) = (Rect::default(), 0);
        for frame in sequence.frames() {
            let frame = frame?;
            area = Rect::around([area, Sprite::area_of(&frame)]);
            decoded += frame.layers().iter().map(|it| Sprite::area_of(it).pixels()).sum::<u64>();
        }
        let area = DrawError::check_size(area)?;
        let area = Rect { width: area.width.max(1), height: area.height.max(1), ..area };
        let animation = Animation { sequence, area, decoded };
        DrawError::check_pixels([animation.effort()])?;
        Ok(animation)
    }

    /// The rectangle that holds every frame, when they are drawn at the point 0, 0.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// How many pixels there are in all its pictures.
    pub fn pixels(&self) -> u64 {
        self.area.pixels() * self.sequence.frame_count() as u64
    }

    /// What it counts for against [`MAX_PIXELS`](super::MAX_PIXELS): its pictures, and the layers
    /// that are painted on them.
    pub fn effort(&self) -> u64 {
        self.pixels() + self.decoded
    }

    /// Its frames, each with its duration in ticks.
    pub fn frames(&self) -> impl Iterator<Item = (Frame<'a>, u16)> + use<'a> {
        self.sequence.frames().flatten().zip(self.sequence.durations())
    }

    /// Writes it as a file, which repeats if the sequence loops.
    pub fn write(
        &self,
        format: AnimationFormat,
        palette: &Palette,
        out: impl Write,
    ) -> Result<(), DrawError> {
        let images = self
            .frames()
            .map(|(frame, ticks)| (Sprite::of(&frame).image_of(self.area, palette), ticks));
        match format {
            AnimationFormat::Png => self.write_png(images, out),
            AnimationFormat::Gif => self.write_gif(images, out),
        }
    }

    fn write_png(
        &self,
        images: impl Iterator<Item = (Image, u16)>,
        out: impl Write,
    ) -> Result<(), DrawError> {
        let mut encoder = png::Encoder::new(out, self.area.width, self.area.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let moves = self.sequence.frame_count() > 1;
        if moves {
            let plays = if self.sequence.loops() { 0 } else { 1 };
            encoder.set_animated(self.sequence.frame_count() as u32, plays)?;
        }
        let mut writer = encoder.write_header()?;
        for (image, ticks) in images {
            if moves {
                writer.set_frame_delay(ticks, TICKS_PER_SECOND)?;
            }
            writer.write_image_data(&image.into_bytes())?;
        }
        Ok(writer.finish()?)
    }

    fn write_gif(
        &self,
        images: impl Iterator<Item = (Image, u16)>,
        out: impl Write,
    ) -> Result<(), DrawError> {
        let (width, height) = (self.area.width as u16, self.area.height as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &[])?;
        if self.sequence.loops() {
            encoder.set_repeat(gif::Repeat::Infinite)?;
        }
        // Rounding each frame's end, and not its length, keeps the errors from adding up.
        let hundredths = |ticks: u64| (100.0 * ticks as f64 / f64::from(TICKS_PER_SECOND)).round();
        let mut elapsed = 0;
        for (image, ticks) in images {
            let mut frame =
                gif::Frame::from_rgba_speed(width, height, &mut image.into_bytes(), GIF_SPEED);
            let end = elapsed + u64::from(ticks);
            frame.delay = (hundredths(end) - hundredths(elapsed)) as u16;
            frame.dispose = gif::DisposalMethod::Background;
            encoder.write_frame(&frame)?;
            elapsed = end;
        }
        encoder.into_inner()?;
        Ok(())
    }
}
