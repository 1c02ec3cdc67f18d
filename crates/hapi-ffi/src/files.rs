//! Looking files up, reading them whole, and listing them.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::ptr;

use hapi_vfs::{Depth, File};

use crate::boundary::{deliver, required, text};
use crate::bytes::c_string;
use crate::{HapiBytes, HapiError, HapiVfs};

/// The copy of a file that the game reads. It needs no freeing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct HapiFile {
    /// Its decoded size in bytes.
    pub size: u64,
    /// Its archive's file name, or `disk` if it is loose. The text lasts until the mount is freed.
    pub source: *const c_char,
}

/// One file of a list.
#[repr(C)]
#[derive(Debug)]
pub struct HapiEntry {
    /// Its path in the game. The text lasts until the list is freed.
    pub path: *const c_char,
    /// Its size and source.
    pub file: HapiFile,
}

/// Files that the library has listed. Free them with `hapi_list_free`.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HapiList {
    /// The files. It is NULL only after a failure.
    pub entries: *mut HapiEntry,
    /// How many there are.
    pub len: usize,
}

impl HapiFile {
    #[inline]
    fn new(vfs: &HapiVfs, file: File<'_>) -> HapiFile {
        HapiFile { size: file.size(), source: vfs.name_of(file.source()) }
    }
}

/// Finds the copy of `path` that the game reads, without reading it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_lookup(
    vfs: Option<&HapiVfs>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<HapiFile>>,
) -> Option<Box<HapiError>> {
    deliver(out, || {
        // SAFETY: The caller vouches for the string.
        let (vfs, path) = (required(vfs, "vfs")?, unsafe { text(path, "path") }?);
        Ok(HapiFile::new(vfs, vfs.vfs().file(path)?))
    })
}

/// Reads the file at `path` whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_read(
    vfs: Option<&HapiVfs>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<HapiBytes>>,
) -> Option<Box<HapiError>> {
    // SAFETY: The caller vouches for the string.
    deliver(out, || Ok(required(vfs, "vfs")?.vfs().read(unsafe { text(path, "path") }?)?.into()))
}

/// Reads a text file whole, and turns its Windows-1252 into UTF-8. A NUL follows the last byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_read_text(
    vfs: Option<&HapiVfs>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<HapiBytes>>,
) -> Option<Box<HapiError>> {
    deliver(out, || {
        // SAFETY: The caller vouches for the string.
        let (vfs, path) = (required(vfs, "vfs")?, unsafe { text(path, "path") }?);
        Ok(HapiBytes::text(vfs.vfs().read_to_string(path)?))
    })
}

/// Lists the files of `folder` in the order in which the game meets them, which decides between
/// definitions. If `recursive`, each subfolder's files come where it stands. A folder that does not
/// exist is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_list(
    vfs: Option<&HapiVfs>,
    folder: *const c_char,
    recursive: bool,
    out: Option<&mut MaybeUninit<HapiList>>,
) -> Option<Box<HapiError>> {
    deliver(out, || {
        // SAFETY: The caller vouches for the string.
        let (vfs, folder) = (required(vfs, "vfs")?, unsafe { text(folder, "folder") }?);
        let depth = if recursive { Depth::Recursive } else { Depth::TopLevel };
        let entry = |file: File<'_>| HapiEntry {
            path: c_string(file.path().as_str()).into_raw(),
            file: HapiFile::new(vfs, file),
        };
        let entries: Box<[_]> = vfs.vfs().listing(folder, depth).into_iter().map(entry).collect();
        Ok(HapiList { len: entries.len(), entries: Box::into_raw(entries).cast() })
    })
}

/// Frees the entries, and leaves `list` empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_list_free(list: Option<&mut HapiList>) {
    let HapiList { entries, len } = list.map(std::mem::take).unwrap_or_default();
    if entries.is_null() {
        return;
    }
    // SAFETY: These are the parts of a boxed slice, and the caller's copy of them is now empty.
    for entry in unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(entries, len)) } {
        // SAFETY: Each path came from `CString::into_raw`.
        drop(unsafe { CString::from_raw(entry.path.cast_mut()) });
    }
}
