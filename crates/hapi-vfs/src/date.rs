use std::fmt;

use hapi_archive::Entry;
use jiff::Timestamp;

/// A file's date in a report. It displays in UTC, and serialises as Unix time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(Timestamp);

impl Date {
    /// The date of a loose file or a version 2 member.
    pub(crate) fn of(entry: Entry<'_>) -> Option<Date> {
        entry.modified()?.try_into().ok().map(Date)
    }

    /// The seconds since the start of 1970.
    pub fn unix_time(self) -> i64 {
        self.0.as_second()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%Y-%m-%d %H:%M:%S").fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Date {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.unix_time())
    }
}
