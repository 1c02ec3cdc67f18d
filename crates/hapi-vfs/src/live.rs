use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Builder, Result, Vfs};

/// A mount that follows changes on disk, for programs that stay open while the user mods.
///
/// ```
/// use hapi_vfs::{LiveVfs, Vfs};
///
/// # let game_folder = tempfile::tempdir()?;
/// let live = LiveVfs::new(Vfs::builder(&game_folder));
/// assert!(!live.current()?.exists("notes.txt"));
///
/// std::fs::write(game_folder.path().join("notes.txt"), "new")?;
/// assert_eq!(live.current()?.read_to_string("notes.txt")?, "new");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LiveVfs {
    builder: Builder,
    latest: Latest<Vfs>,
}

impl LiveVfs {
    /// Mounts nothing until the first call of [`current`](Self::current).
    pub fn new(builder: Builder) -> LiveVfs {
        LiveVfs { builder, latest: Latest::default() }
    }

    /// The folder as it is now: the same `Arc` as before unless it [`is_stale`](Vfs::is_stale).
    ///
    /// The check costs one `stat` for each file in the folder, so call this once for each request
    /// or command, not once for each read. Callers that ask at once share the work.
    pub fn current(&self) -> Result<Arc<Vfs>> {
        self.latest.get(Vfs::is_stale, || self.builder.mount())
    }
}

/// A value that is made anew when it goes stale, once for all who ask at the same time.
///
/// It is the heart of [`LiveVfs`], for a program that keeps more beside each mount.
#[derive(Debug)]
pub struct Latest<T> {
    /// Held by the caller that is checking or making the value.
    turn: Mutex<()>,
    /// How many checks have begun.
    checks: AtomicU64,
    /// The value, and the number of the check that last found it fresh.
    known: Mutex<Option<(Arc<T>, u64)>>,
}

impl<T> Default for Latest<T> {
    fn default() -> Latest<T> {
        Latest { turn: Mutex::new(()), checks: AtomicU64::new(0), known: Mutex::new(None) }
    }
}

impl<T> Latest<T> {
    /// A value that was fresh at some moment during this call. A failure of `make` is not kept.
    pub fn get<E>(
        &self,
        is_stale: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let checks_before = self.checks.load(Ordering::SeqCst);
        // A rayon worker never waits its turn: the caller at work may need that very thread, or be
        // further up its stack. It does the work itself instead.
        let _turn = match rayon::current_thread_index() {
            Some(_) => self.turn.try_lock().ok(),
            None => Some(self.turn.lock().unwrap_or_else(PoisonError::into_inner)),
        };
        let last = match known().clone() {
            // That check began after this call did, so it saw every change made before the call.
            Some((value, check)) if check > checks_before => return Ok(value),
            last => last.map(|(value, _)| value),
        };
        let check = self.checks.fetch_add(1, Ordering::SeqCst) + 1;
        let value = match last.filter(|value| !is_stale(value)) {
            Some(value) => value,
            None => {
                // Letting go of the stale value first keeps only one in memory.
                *known() = None;
                Arc::new(make()?)
            }
        };
        *known() = Some((Arc::clone(&value), check));
        Ok(value)
    }
}
