//! Compressing one chunk, with an encoder that each thread keeps.

use std::cell::RefCell;

use hapi_codec::Encoder;

use crate::WriteOptions;

/// Appends `data` to `bytes` as one chunk. With no codec, it appends nothing.
pub(super) fn encode_chunk(data: &[u8], options: &WriteOptions, mut bytes: Vec<u8>) -> Vec<u8> {
    thread_local! {
        static ENCODER: RefCell<Encoder> = RefCell::default();
    }
    if let Some(codec) = options.method.codec() {
        ENCODER.with_borrow_mut(|encoder| {
            encoder.encode(data, codec, options.effort, options.scramble, &mut bytes)
        });
    }
    bytes
}
