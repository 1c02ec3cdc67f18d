//! Working in buffers that are reused from chunk to chunk.

use crate::Error;

/// The first `len` bytes of `buffer`, which is lengthened if need be.
pub(crate) fn grow(buffer: &mut Vec<u8>, len: usize) -> Result<&mut [u8], Error> {
    if let Some(missing) = len.checked_sub(buffer.len()) {
        buffer.try_reserve(missing).map_err(|_| Error::OutOfMemory(len))?;
        buffer.resize(len, 0);
    }
    Ok(&mut buffer[..len])
}

/// The `N` bytes at `offset`, in one move.
#[inline(always)]
pub(crate) fn load<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    let mut loaded = [0; N];
    loaded.copy_from_slice(&bytes[offset..offset + N]);
    loaded
}

/// Puts `value` at `offset`, in one move.
#[inline(always)]
pub(crate) fn store<const N: usize>(bytes: &mut [u8], offset: usize, value: [u8; N]) {
    bytes[offset..offset + N].copy_from_slice(&value);
}
