//! A GAF file: the list of its sequences, and their animations.

use std::io::Write;

use hapi_formats::draw::{Animation, AnimationFormat};
use hapi_formats::gaf::{Gaf, Sequence, TICKS_PER_SECOND};

use super::fault::Fault;
use super::input::Input;
use super::library::Pictures;
use crate::{Name, Result};

/// A GAF file that has been read.
#[derive(Debug)]
pub struct Sprites<'a> {
    pub(super) pictures: &'a Pictures,
    pub(super) input: Input<'a>,
    bytes: Vec<u8>,
}

/// The sequences of a GAF file.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct SequenceList {
    /// The file's path.
    pub file: String,
    /// In the file's order.
    pub sequences: Vec<SequenceSummary>,
}

/// One sequence of a GAF file.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SequenceSummary {
    /// Its position, from 0.
    pub number: usize,
    /// Its name.
    pub name: String,
    /// How many frames it has.
    pub frames: usize,
    /// Whether it starts again after its last frame.
    pub loops: bool,
    /// How long it plays, in thirtieths of a second.
    pub duration_ticks: u32,
    /// The same in seconds.
    pub duration_sec: f64,
    /// Why its frames cannot be read, if they cannot.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub damage: Option<String>,
}

impl Pictures {
    /// Reads a GAF file.
    pub fn sprites<'a>(&'a self, input: Input<'a>) -> Result<Sprites<'a>> {
        Ok(Sprites { pictures: self, bytes: input.read()?, input })
    }
}

impl Sprites<'_> {
    /// Every sequence. An empty file has none.
    pub fn list(&self) -> Result<SequenceList> {
        let sequences = self.gaf()?.sequences().enumerate().map(SequenceSummary::new).collect();
        Ok(SequenceList { file: self.input.to_string(), sequences })
    }

    /// Writes the animation of one sequence, given its number or else its name.
    pub fn export(
        &self,
        sequence: &str,
        format: AnimationFormat,
        out: impl Write,
    ) -> Result<SequenceSummary> {
        let gaf = self.gaf()?;
        let numbered = || gaf.sequences().enumerate();
        let by_number = sequence.parse().ok().and_then(|number| numbered().nth(number));
        let by_name = || numbered().find(|(_, own)| Name(own.name()) == Name(sequence));
        let found = by_number.or_else(by_name).ok_or_else(|| {
            self.input
                .blame(Fault::NoSuchSequence { wanted: sequence.into(), total: numbered().len() })
        })?;
        let palette = self.pictures.palette_of(&self.input)?;
        let written = Animation::new(found.1).and_then(|it| it.write(format, &palette, out));
        written.map(|()| SequenceSummary::new(found)).map_err(|error| self.input.blame(error))
    }

    pub(super) fn gaf(&self) -> Result<Gaf<'_>> {
        Gaf::parse(&self.bytes).map_err(|error| self.input.blame(error))
    }
}

impl SequenceSummary {
    fn new((number, sequence): (usize, Sequence<'_>)) -> SequenceSummary {
        let duration_ticks = sequence.durations().map(u32::from).sum();
        SequenceSummary {
            number,
            name: sequence.name().into_owned(),
            frames: sequence.frame_count(),
            loops: sequence.loops(),
            duration_ticks,
            duration_sec: seconds(duration_ticks),
            damage: sequence.validate().err().map(|error| error.to_string()),
        }
    }
}

/// To the nearest thousandth.
pub(super) fn seconds(ticks: u32) -> f64 {
    (1000.0 * f64::from(ticks) / f64::from(TICKS_PER_SECOND)).round() / 1000.0
}
