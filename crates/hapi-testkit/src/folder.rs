use std::fs;
use std::path::{Path, PathBuf};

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
