//! Fixed-size records, declared once for both the reader and the writer.

/// A record whose fields are stored end to end, in little-endian order.
pub(crate) trait Record: Copy {
    /// Its stored length.
    const LEN: usize;

    /// Reads it from the start of `bytes`, unless they are too few.
    fn parse(bytes: &[u8]) -> Option<Self>;

    /// Overwrites the start of `bytes` with it.
    #[cfg(feature = "write")]
    fn write(self, bytes: &mut [u8]);
}

/// Declares a struct of integers, and its [`Record`] form.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        // A build that only reads has no use for some fields.
        #[cfg_attr(not(feature = "write"), allow(dead_code))]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub(crate) $field: $type,)*
        }

        impl $crate::layout::Record for $name {
            const LEN: usize = 0 $(+ size_of::<$type>())*;

            #[inline]
            fn parse(bytes: &[u8]) -> Option<Self> {
                let mut rest = bytes.get(..Self::LEN)?;
                Some($name {
                    $($field: {
                        let field = rest.split_off(..size_of::<$type>())?;
                        <$type>::from_le_bytes(field.try_into().ok()?)
                    },)*
                })
            }

            #[cfg(feature = "write")]
            fn write(self, mut bytes: &mut [u8]) {
                $(
                    let field = bytes.split_off_mut(..size_of::<$type>());
                    field.expect("room was reserved").copy_from_slice(&self.$field.to_le_bytes());
                )*
            }
        }
    };
}
pub(super) use record;
