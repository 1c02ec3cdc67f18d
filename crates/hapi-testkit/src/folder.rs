use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use hapi_archive::{WriteOptions, Writer};
use tempfile::TempDir;

/// An archive of `files`, in that order, from our own writer.
pub fn pack(files: &[(&str, impl AsRef<[u8]>)], options: &WriteOptions) -> Vec<u8> {
    let mut writer = Writer::new();
    for (path, bytes) in files {
        writer.add_bytes(path, bytes.as_ref()).expect("a usable path");
    }
    writer.to_vec(options).expect("a writable archive")
}

/// A temporary folder to fill with archives and loose files.
#[derive(Debug)]
pub struct TestFolder(TempDir);

impl TestFolder {
    /// An empty folder.
    pub fn new() -> TestFolder {
        TestFolder(tempfile::tempdir().expect("a temporary folder"))
    }

    /// Writes a file, and any folders above it.
    pub fn file(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> &TestFolder {
        let path = self.join(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a writable folder");
        fs::write(path, bytes).expect("a writable file");
        self
    }

    /// Writes a version 1 archive of `files`, in that order.
    pub fn archive(
        &self,
        path: impl AsRef<Path>,
        files: &[(&str, impl AsRef<[u8]>)],
    ) -> &TestFolder {
        self.file(path, pack(files, &WriteOptions::default()))
    }

    /// The bytes of a file.
    pub fn read(&self, path: impl AsRef<Path>) -> Vec<u8> {
        let path = self.join(path);
        fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// Everything below the folder, sorted, with `/` after each folder. Links are not followed.
    pub fn listing(&self) -> Vec<String> {
        let (mut listing, mut pending) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = pending.pop() {
            for entry in fs::read_dir(self.join(&folder)).expect("a readable folder") {
                let entry = entry.expect("a readable entry");
                let mut path = format!("{folder}{}", entry.file_name().display());
                if entry.file_type().expect("a file type").is_dir() {
                    path.push('/');
                    pending.push(path.clone());
                }
                listing.push(path);
            }
        }
        listing.sort();
        listing
    }

    /// Sets a file's modification time, in Unix time.
    pub fn date(&self, path: impl AsRef<Path>, seconds: u64) -> &TestFolder {
        let file = fs::File::options().write(true).open(self.join(path)).expect("a writable file");
        file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).expect("a settable date");
        self
    }

    /// Makes a symbolic link to `target`, which need not exist.
    #[cfg(unix)]
    pub fn link(&self, path: impl AsRef<Path>, target: impl AsRef<Path>) -> &TestFolder {
        std::os::unix::fs::symlink(target, self.join(path)).expect("a new link");
        self
    }

    /// Makes a named pipe, which blocks whoever opens it.
    #[cfg(unix)]
    pub fn fifo(&self, path: impl AsRef<Path>) -> &TestFolder {
        let status = std::process::Command::new("mkfifo").arg(self.join(path)).status();
        assert!(status.expect("mkfifo starts").success());
        self
    }

    /// The folder's path.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// A path below the folder.
    pub fn join(&self, path: impl AsRef<Path>) -> PathBuf {
        self.path().join(path)
    }
}

impl Default for TestFolder {
    fn default() -> TestFolder {
        TestFolder::new()
    }
}

impl AsRef<Path> for TestFolder {
    fn as_ref(&self) -> &Path {
        self.path()
    }
}
