//! The options that `pack` and `repack` share.

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use clap::builder::BoolishValueParser;
use clap::{ArgAction, ValueEnum};
use hapi_archive::{
    Archive, Dates, Effort, Key, Limits, Method, Pattern, Version, WorkOptions, WriteOptions,
};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::status::UsageError;

#[derive(Debug, clap::Args)]
pub struct PackOptions {
    /// The version: v1 for Total Annihilation, v2 for Kingdoms [default: v1; repack keeps it]
    #[arg(long = "format", value_name = "VERSION", ignore_case = true)]
    version: Option<VersionName>,
    /// How to compress [default: lz77 for v1 and zlib for v2; repack keeps it]
    #[arg(long, ignore_case = true)]
    method: Option<MethodName>,
    /// How hard to compress, from 1 (fastest) to 9 (smallest) [default: 4]
    #[arg(long, value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=9))]
    compression: Option<u8>,
    /// The smallest output; very slow with zlib
    #[arg(long, conflicts_with = "compression")]
    best: bool,
    /// The version 1 key, in hex or decimal; 0 for no cipher [default: 0xBF]
    #[arg(long, value_name = "N", value_parser = parse_key)]
    key: Option<Key>,
    /// Whether to scramble chunks
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, num_args = 0..=1, require_equals = true)]
    #[arg(default_value = "true", default_missing_value = "true", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    encode_chunks: bool,
    /// Text for the end of the archive; it must end with a line that the game accepts
    #[arg(long, value_name = "TEXT")]
    trailer: Option<String>,
    /// Write no trailer, so that the game ignores the archive
    #[arg(long)]
    no_trailer: bool,
    /// The date of every version 2 member: 2001-02-03, 2001-02-03T04:05:06Z or Unix seconds
    #[arg(long, value_parser = parse_date)]
    date: Option<SystemTime>,
    /// Store identical files separately
    #[arg(long)]
    no_share: bool,
    /// Leave out files and folders that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Pattern>,
    /// Include files and folders whose names start with a dot
    #[arg(long)]
    hidden: bool,
    /// Also pack what symbolic links lead to outside the folder
    #[arg(long)]
    follow_links: bool,
    /// Replace the target even if that loses its files, or it is no archive
    #[arg(short, long)]
    pub force: bool,
    /// List the files, and what was left out
    #[arg(short, long)]
    pub verbose: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum VersionName {
    V1,
    V2,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MethodName {
    Lz77,
    Zlib,
    #[value(alias = "stored")]
    None,
}

impl PackOptions {
    pub fn work_options(&self, limits: Limits) -> WorkOptions {
        let PackOptions { hidden, follow_links, .. } = *self;
        let exclude = self.exclude.clone();
        WorkOptions { hidden, exclude, follow_links, limits, ..WorkOptions::default() }
    }

    /// What was asked for and, for the rest, what the first archive among the inputs has.
    pub fn resolve(&self, first_archive: Option<&Archive>, limits: Limits) -> Result<WriteOptions> {
        let version = match self.version {
            Some(VersionName::V1) => Version::V1,
            Some(VersionName::V2) => Version::V2,
            None => first_archive.map(Archive::version).unwrap_or_default(),
        };
        if version == Version::V2 && self.key.is_some_and(|key| key != Key::NONE) {
            bail!(UsageError::new("version 2 has no cipher, so --key does not apply"));
        }
        let usual = first_archive.map_or_else(|| WriteOptions::new(version), WriteOptions::like);
        let options = WriteOptions {
            method: match self.method {
                Some(MethodName::Lz77) => Method::Lz77,
                Some(MethodName::Zlib) => Method::Zlib,
                Some(MethodName::None) => Method::Stored,
                None => usual.method,
            },
            keep_methods: self.method.is_none(),
            effort: match self.compression {
                _ if self.best => Effort::Best,
                None | Some(0) => Effort::Default,
                Some(level) => Effort::Level(level),
            },
            key: self.key.unwrap_or(usual.key),
            scramble: self.encode_chunks,
            trailer: self.trailer.clone().or(usual.trailer).filter(|_| !self.no_trailer),
            share: !self.no_share,
            dates: if version == Version::V2 { self.dates()? } else { usual.dates },
            version,
            limits,
        };
        options.validate().map_err(UsageError::new)?;
        Ok(options)
    }

    fn dates(&self) -> Result<Dates> {
        let from_build = std::env::var("SOURCE_DATE_EPOCH").ok().filter(|text| !text.is_empty());
        Ok(match (self.date, from_build) {
            (Some(date), _) => Dates::Fixed(date),
            (None, Some(text)) => Dates::Fill(parse_date(&text).context("SOURCE_DATE_EPOCH")?),
            (None, None) => Dates::FromSource,
        })
    }
}

fn parse_key(text: &str) -> Result<Key> {
    let (digits, radix) =
        text.strip_prefix("0x").or(text.strip_prefix("0X")).map_or((text, 10), |hex| (hex, 16));
    Ok(Key(u8::from_str_radix(digits, radix).context("a key is 0 to 254, or 0x00 to 0xFE")?))
}

fn parse_date(text: &str) -> Result<SystemTime> {
    let as_utc = || text.parse::<DateTime>().and_then(|date| TimeZone::UTC.to_timestamp(date));
    let date = match text.parse() {
        Ok(seconds) => Timestamp::from_second(seconds),
        Err(_) => text.parse().or_else(|_| as_utc()),
    };
    let date = date.ok().context("expected 2001-02-03, 2001-02-03T04:05:06Z or Unix seconds")?;
    let seconds =
        u32::try_from(date.as_second()).ok().context("an archive holds dates from 1970 to 2106")?;
    Ok(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.into()))
}
