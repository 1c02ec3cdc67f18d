//! Types that reports hold as values and that JSON shows as their words.

use serde::{Serialize, Serializer};

use crate::{Basis, Precedence, SkipReason};

macro_rules! serialize_as_displayed {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

serialize_as_displayed!(Basis, Precedence, SkipReason);
