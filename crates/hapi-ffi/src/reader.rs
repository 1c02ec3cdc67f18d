//! Streaming a file into the caller's buffer.

use std::ffi::{c_char, c_void};
use std::io::{BufRead, Seek, SeekFrom};
use std::mem::MaybeUninit;
use std::sync::{Mutex, PoisonError};

use hapi_vfs::Reader;

use crate::boundary::{deliver, required, text};
use crate::error::Failure;
use crate::{HapiError, HapiVfs};

/// One file, decoded only as far as it is read. Threads that share a reader take turns.
#[derive(Debug)]
pub struct HapiReader(Mutex<Reader<'static>>);

/// Starts to stream the file at `path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_open(
    vfs: Option<&HapiVfs>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<HapiReader>>>>,
) -> Option<Box<HapiError>> {
    deliver(out, || {
        // SAFETY: The caller vouches for the string.
        let (vfs, path) = (required(vfs, "vfs")?, unsafe { text(path, "path") }?);
        let reader = vfs.vfs().open(path)?.into_owned();
        Ok(Some(Box::new(HapiReader(Mutex::new(reader)))))
    })
}

/// Reads the next `len` bytes into `buffer`, and puts their number in `out`. It is less than `len`
/// only at the end of the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_reader_read(
    reader: Option<&HapiReader>,
    buffer: *mut c_void,
    len: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> Option<Box<HapiError>> {
    // SAFETY: The caller vouches for the buffer.
    deliver(out, || unsafe { fill(reader, SeekFrom::Current(0), buffer.cast(), len) })
}

/// Moves to `offset`, and then reads as `hapi_reader_read` does. No other thread comes in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_reader_read_at(
    reader: Option<&HapiReader>,
    offset: u64,
    buffer: *mut c_void,
    len: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> Option<Box<HapiError>> {
    // SAFETY: The caller vouches for the buffer.
    deliver(out, || unsafe { fill(reader, SeekFrom::Start(offset), buffer.cast(), len) })
}

/// Frees a reader, which closes its file.
#[unsafe(no_mangle)]
pub extern "C" fn hapi_reader_free(reader: Option<Box<HapiReader>>) {
    drop(reader);
}

/// # Safety
///
/// `buffer` is NULL, or has room for `len` bytes. They need not be initialised.
unsafe fn fill(
    reader: Option<&HapiReader>,
    start: SeekFrom,
    buffer: *mut u8,
    len: usize,
) -> Result<usize, Failure> {
    if buffer.is_null() && len > 0 {
        return Err(Failure::Null("buffer"));
    }
    let mut reader = required(reader, "reader")?.0.lock().unwrap_or_else(PoisonError::into_inner);
    reader.seek(start)?;
    let mut filled = 0;
    while filled < len {
        let block = reader.fill_buf()?;
        let step = block.len().min(len - filled);
        if step == 0 {
            break;
        }
        // SAFETY: `filled + step` is at most `len`, and the block is the reader's own memory.
        unsafe { buffer.add(filled).copy_from_nonoverlapping(block.as_ptr(), step) };
        reader.consume(step);
        filled += step;
    }
    Ok(filled)
}
