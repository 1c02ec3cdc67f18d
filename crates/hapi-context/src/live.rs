use std::borrow::Borrow;
use std::sync::Arc;

use hapi_vfs::{Access, Builder, Latest, Vfs};

use crate::Snapshot;

/// A game that follows changes on disk. Callers that ask at once share one scan and one mount.
///
/// A front end that keeps more for each mount gives `T` a type of its own around the [`Snapshot`].
#[derive(Debug)]
pub struct Live<T = Snapshot> {
    builder: Builder,
    latest: Latest<T>,
}

impl<T: Borrow<Snapshot>> Live<T> {
    /// Mounts nothing until it is asked for the game.
    pub fn new(builder: Builder) -> Live<T> {
        // An archive that is rewritten under a memory mapping would kill the process.
        Live { builder: builder.access(Access::Positional), latest: Latest::default() }
    }

    /// The game as it is now. This looks at the disk, so call it once for each request.
    pub fn current(&self) -> hapi_vfs::Result<Arc<T>>
    where
        T: From<Vfs>,
    {
        self.current_with(|builder| builder.mount().map(T::from))
    }

    /// Like [`current`](Self::current), with `mount` called whenever a new mount is needed.
    pub fn current_with<E>(
        &self,
        mount: impl FnOnce(&Builder) -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        self.latest.get(|known| known.borrow().vfs().is_stale(), || mount(&self.builder))
    }
}
