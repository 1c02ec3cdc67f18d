//! A manifest as a file.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::{GzDecoder, GzEncoder};
use hapi_archive::{Existing, save_bytes};
use hapi_vfs::GamePath;
use hapi_vfs::report::{Digest, Holder};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::definitions::Target;
use super::manifest::{MAX_MANIFEST_LEN, Manifest, ManifestFault, Summary};
use super::multiplayer::Parts;
use crate::{Error, Kind, Name, Result};

const FORMAT: &str = "kbot-manifest";
const VERSION: u64 = 1;
/// Larger ones are compressed, to stay easy to send.
const LONGEST_PLAIN: usize = 512 << 10;
const GZIP_MARK: [u8; 2] = [0x1F, 0x8B];
/// A longer name of an archive or a folder is refused, since it is copied for each file under it.
const LONGEST_KEY: usize = 1024;

/// What every version starts with.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u64,
    /// The hash of `install` as compact JSON, so that a change of line ends is no damage.
    hash: String,
    install: Install,
}

#[derive(Default, Serialize, Deserialize)]
struct Install {
    /// By source and folder.
    files: Map<Map<Files>>,
    /// By kind, source and file.
    definitions: Option<Map<Map<Map<Names>>>>,
    /// By kind and name.
    multiplayer: Map<Map<Parts>>,
}

type Map<T> = BTreeMap<String, T>;
/// By name: a size, and a hash unless the file could not be read.
type Files = Map<(u64, Option<String>)>;
/// Each name with its ID, if it is a weapon's.
type Names = Map<Option<u32>>;

impl Manifest {
    /// Reads the file that [`save`](Self::save) wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Manifest> {
        let path = path.as_ref();
        let refuse = |fault| Error::Manifest { path: path.to_owned(), fault };
        let mut bytes = fs::File::open(path).and_then(read_to_limit).map_err(Error::at(path))?;
        if bytes.starts_with(&GZIP_MARK) {
            let json = read_to_limit(GzDecoder::new(&bytes[..]));
            bytes = json.map_err(|cause| refuse(ManifestFault::Damaged(cause.to_string())))?;
        }
        Manifest::from_json(&bytes).map_err(refuse)
    }

    /// Writes it as JSON, with gzip if it is large, and gives the file's size.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<usize> {
        let (path, mut bytes) = (path.as_ref(), self.to_json().into_bytes());
        if bytes.len() as u64 > MAX_MANIFEST_LEN {
            return Err(Error::Manifest { path: path.to_owned(), fault: ManifestFault::TooLarge });
        }
        if bytes.len() > LONGEST_PLAIN {
            let packed = read_to_limit(GzEncoder::new(&bytes[..], Compression::default()));
            bytes = packed.map_err(Error::at(path))?;
        }
        save_bytes(path, &bytes, existing)?;
        Ok(bytes.len())
    }

    /// Its JSON.
    pub fn to_json(&self) -> String {
        let install = Install::from(self);
        compact(&Stored { format: FORMAT.into(), version: VERSION, hash: install.hash(), install })
            + "\n"
    }

    /// Reads its JSON.
    pub fn from_json(bytes: &[u8]) -> Result<Manifest, ManifestFault> {
        if bytes.len() as u64 > MAX_MANIFEST_LEN {
            return Err(ManifestFault::TooLarge);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let damaged = |error: serde_json::Error| match text.contains(FORMAT) {
            true => ManifestFault::Damaged(crate::words::excerpt(&error.to_string())),
            false => ManifestFault::Foreign,
        };
        match serde_json::from_str(&text).map_err(damaged)? {
            Label { format, .. } if format != FORMAT => return Err(ManifestFault::Foreign),
            Label { version: VERSION, .. } => {}
            Label { version: 0, .. } => return Err(ManifestFault::Damaged("version 0".into())),
            Label { version, .. } => return Err(ManifestFault::Newer(version)),
        }
        let Stored { hash, install, .. } = serde_json::from_str(&text).map_err(damaged)?;
        if hash != install.hash() {
            return Err(ManifestFault::Damaged("it has been changed".into()));
        }
        install.unpack().ok_or_else(|| ManifestFault::Damaged("it has an impossible entry".into()))
    }
}

impl From<&Manifest> for Install {
    fn from(manifest: &Manifest) -> Install {
        let mut install = Install::default();
        for Digest { path, origin, size, hash } in &manifest.files {
            let folders = under(&mut install.files, &origin.source);
            let files = under(folders, path.parent().unwrap_or_default().as_str());
            files.insert(path.file_name().to_owned(), (*size, hash.map(hex)));
        }
        let Some(Summary { targets, checksums }) = &manifest.loaded else { return install };
        let by_kind = install.definitions.insert(Map::new());
        for ((kind, name), Target { file, origin, id }) in targets {
            let files = under(under(by_kind, &kind.to_string()), &origin.source);
            under(files, file.as_str()).insert(name.to_string(), *id);
        }
        for ((kind, name), parts) in checksums {
            under(&mut install.multiplayer, &kind.to_string())
                .insert(name.to_string(), parts.clone());
        }
        install
    }
}

impl Install {
    fn hash(&self) -> String {
        hex(XxHash3_64::oneshot(compact(self).as_bytes()))
    }

    fn unpack(self) -> Option<Manifest> {
        let short = |key: String| (key.len() <= LONGEST_KEY).then_some(key);
        let holder =
            |source| Some(Holder { id: None, source: short(source)?, source_path: String::new() });
        let (mut files, mut targets, mut checksums) = (Vec::new(), Vec::new(), Vec::new());
        for (source, folders) in self.files {
            let origin = holder(source)?;
            for (folder, names) in folders {
                let folder = GamePath::new(short(folder)?);
                for (name, (size, hash)) in names {
                    let hash = hash.map(|hash| u64::from_str_radix(&hash, 16)).transpose().ok()?;
                    files.push(Digest {
                        path: folder.join(name),
                        origin: origin.clone(),
                        size,
                        hash,
                    });
                }
            }
        }
        let is_loaded = self.definitions.is_some();
        for (kind, sources) in self.definitions.into_iter().flatten() {
            let kind: Kind = kind.parse().ok()?;
            for (source, by_file) in sources {
                let origin = holder(source)?;
                for (file, names) in by_file {
                    let file = GamePath::new(short(file)?);
                    let target = |id| Target { file: file.clone(), origin: origin.clone(), id };
                    targets.extend(
                        names.into_iter().map(|(name, id)| ((kind, Name(name)), target(id))),
                    );
                }
            }
        }
        for (kind, names) in self.multiplayer {
            let kind: Kind = kind.parse().ok()?;
            checksums.extend(names.into_iter().map(|(name, parts)| ((kind, Name(name)), parts)));
        }
        let loaded = is_loaded.then_some(Summary { targets, checksums });
        Some(Manifest { files, loaded, problems: Vec::new() })
    }
}

/// It reads one byte too many, so that a file past the limit can be told from one at it.
fn read_to_limit(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_MANIFEST_LEN + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn under<'a, T: Default>(map: &'a mut Map<T>, key: &str) -> &'a mut T {
    map.entry(key.to_owned()).or_default()
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
