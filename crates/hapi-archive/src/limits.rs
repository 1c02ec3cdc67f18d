use std::fmt;

/// A bound on what an archive may ask for. The defaults are far above real use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Limit {
    /// How deep folders nest. Default: 64.
    Depth,
    /// Files and folders in one archive, folder or mounted game. Default: 4,000,000.
    Entries,
    /// Bytes in one name together with the names of its folders. Default: 1,024.
    NameLength,
    /// Bytes in a decoded directory, and in all its whole paths. Default: 256 MiB.
    DirectorySize,
    /// Bytes in a file that has to be held in memory whole: one that is compressed into a version 2
    /// archive, or any given to [`Entry::read`](crate::Entry::read). Default: 512 MiB.
    MemberSize,
    /// Bytes that one job decodes or writes. Entries can share their data, so a small archive
    /// can hold any amount. Default: 64 GiB.
    TotalSize,
}

impl Limit {
    /// Every limit.
    pub const ALL: [Limit; 6] = [
        Limit::Depth,
        Limit::Entries,
        Limit::NameLength,
        Limit::DirectorySize,
        Limit::MemberSize,
        Limit::TotalSize,
    ];

    /// The name by which users raise it.
    pub fn name(self) -> &'static str {
        match self {
            Limit::Depth => "depth",
            Limit::Entries => "entries",
            Limit::NameLength => "name-length",
            Limit::DirectorySize => "directory-size",
            Limit::MemberSize => "member-size",
            Limit::TotalSize => "total-size",
        }
    }

    fn default_value(self) -> u64 {
        match self {
            Limit::Depth => 64,
            Limit::Entries => 4_000_000,
            Limit::NameLength => 1024,
            Limit::DirectorySize => 256 << 20,
            Limit::MemberSize => 512 << 20,
            Limit::TotalSize => 64 << 30,
        }
    }

    /// A value to try once `found` has passed `max`, unless no value would do. It leaves room,
    /// since a count stops at the first thing that is past the limit.
    pub(crate) fn raised(self, max: u64, found: u64) -> Option<u64> {
        let doubled = max.max(self.default_value()).saturating_mul(2);
        (found <= self.ceiling()).then(|| doubled.max(found).min(self.ceiling()))
    }

    /// Trees count nodes and name bytes in 32 bits, and some walks recurse.
    fn ceiling(self) -> u64 {
        match self {
            Limit::Depth => 512,
            Limit::Entries | Limit::DirectorySize => 1 << 31,
            Limit::NameLength | Limit::MemberSize | Limit::TotalSize => u64::MAX,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value for each [`Limit`].
///
/// ```
/// use hapi_archive::{Limit, Limits};
///
/// let limits = Limits::default().with(Limit::TotalSize, 1 << 30);
/// assert!(limits.check(Limit::TotalSize, 2 << 30).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits([u64; Limit::ALL.len()]);

impl Limits {
    /// Sets one limit. Depth stops at 512; entries and directory size stop at 2³¹.
    #[must_use]
    pub fn with(mut self, limit: Limit, value: u64) -> Limits {
        self.0[limit as usize] = value.min(limit.ceiling());
        self
    }

    /// The value of one limit.
    pub fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits(Limit::ALL.map(Limit::default_value))
    }
}
