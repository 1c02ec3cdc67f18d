use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use hapi_context::Snapshot;
use hapi_vfs::{Source, Vfs};

use crate::boundary::{deliver, required, text, texts};
use crate::bytes::c_string;
use crate::{HapiError, options};

/// A mounted game folder. It is a snapshot of the names, and holds no file open.
#[derive(Debug)]
pub struct HapiVfs {
    pub(crate) snapshot: Snapshot,
    /// The name of each source, in mount order.
    source_names: Vec<CString>,
}

impl HapiVfs {
    #[inline]
    pub(crate) fn vfs(&self) -> &Vfs {
        self.snapshot.vfs()
    }

    #[inline]
    pub(crate) fn name_of(&self, source: &Source) -> *const c_char {
        self.source_names[source.priority()].as_ptr()
    }
}

/// The library's version, such as `0.1.0`. The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn hapi_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Mounts the game in `folder`. A bad archive does not fail this; the `archives` report lists it.
///
/// Each of `options` is `key=value`. Those in the first two lines may be repeated.
///
/// - `parent=FOLDER`, `disc=FOLDER`, `with=ARCHIVE|FOLDER|ZIP`, `without=NAME`
/// - `limit=NAME=NUMBER`
/// - `game=totala|takingdoms`, `order=overlay|newest`, `first-scan=true|false`
/// - `profile=NAME`, `profile-toml=TEXT`, `language=NAME`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hapi_mount(
    folder: *const c_char,
    options: *const *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<HapiVfs>>>>,
) -> Option<Box<HapiError>> {
    deliver(out, || {
        // SAFETY: The caller vouches for the strings.
        let (folder, options) = unsafe { (text(folder, "folder")?, texts(options, "options")?) };
        let vfs = options::apply(Vfs::builder(folder), &options)?.mount()?;
        let source_names = vfs.sources().iter().map(|source| c_string(source.name())).collect();
        Ok(Some(Box::new(HapiVfs { snapshot: vfs.into(), source_names })))
    })
}

/// Tells whether any file was added, removed or changed since the mount. It lists the folders again.
#[unsafe(no_mangle)]
pub extern "C" fn hapi_is_stale(
    vfs: Option<&HapiVfs>,
    out: Option<&mut MaybeUninit<bool>>,
) -> Option<Box<HapiError>> {
    deliver(out, || Ok(required(vfs, "vfs")?.vfs().is_stale()))
}

/// Frees a mount. Readers and bytes that came from it stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn hapi_vfs_free(vfs: Option<Box<HapiVfs>>) {
    drop(vfs);
}
