use std::ffi::{CString, c_char};
use std::io;
use std::sync::OnceLock;

use hapi_vfs::archive::{self, ErrorKind};

use crate::bytes::c_string;

/// The kind of an error. Later releases may add to these, and never renumber them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HapiCode {
    /// There is no error.
    Ok = 0,
    /// An argument is NULL, is not UTF-8, or is not one that the function takes.
    InvalidArgument = 1,
    /// The game has no such file, folder, archive or definition.
    NotFound = 2,
    /// A file was asked for, and the path is a folder.
    IsAFolder = 3,
    /// The host refused, or a folder or file that was named is not on it.
    Io = 4,
    /// An archive's data is damaged.
    Damaged = 5,
    /// A file has changed on disk since the mount. Mount again.
    Changed = 6,
    /// The input is past a limit.
    Limit = 7,
    /// The report cannot be made for this game. The message says why.
    NoReport = 8,
    /// A fault in the library itself.
    Internal = 9,
}

/// Why a call failed.
#[derive(Debug)]
pub struct HapiError {
    failure: Failure,
    /// It is written only on request, since a lookup that finds nothing is common.
    message: OnceLock<CString>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("`{0}` is NULL")]
    Null(&'static str),
    #[error("{0}")]
    Argument(String),
    #[error("a fault in the library itself: {0}")]
    Panic(String),
    #[error(transparent)]
    Mount(#[from] hapi_vfs::Error),
    #[error(transparent)]
    Definitions(#[from] Box<hapi_defs::Error>),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

impl From<hapi_defs::Error> for Failure {
    fn from(error: hapi_defs::Error) -> Failure {
        match error {
            hapi_defs::Error::Vfs(error) => error.into(),
            error => Box::new(error).into(),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Mount(archive::Error::from(error).into())
    }
}

impl From<Failure> for HapiError {
    fn from(failure: Failure) -> HapiError {
        HapiError { failure, message: OnceLock::new() }
    }
}

fn code_of(error: &hapi_vfs::Error) -> HapiCode {
    use hapi_vfs::Error;

    match error {
        Error::NotFound(_) | Error::FolderNotFound(_) | Error::NoSuchArchive(_) => {
            HapiCode::NotFound
        }
        Error::IsADirectory(_) => HapiCode::IsAFolder,
        Error::Unreachable { .. } => HapiCode::Io,
        Error::Archive(error) => match error.kind() {
            ErrorKind::Damaged(_) => HapiCode::Damaged,
            ErrorKind::Changed => HapiCode::Changed,
            ErrorKind::Limit { .. } | ErrorKind::LinksMultiply(_) => HapiCode::Limit,
            _ => HapiCode::Io,
        },
        _ => HapiCode::InvalidArgument,
    }
}

/// The kind of an error. For NULL it is `HAPI_CODE_OK`.
#[unsafe(no_mangle)]
pub extern "C" fn hapi_error_code(error: Option<&HapiError>) -> HapiCode {
    match error.map(|error| &error.failure) {
        None => HapiCode::Ok,
        Some(Failure::Null(_) | Failure::Argument(_)) => HapiCode::InvalidArgument,
        Some(Failure::Mount(error)) => code_of(error),
        Some(Failure::Definitions(error)) => match **error {
            hapi_defs::Error::NotDefined { .. } => HapiCode::NotFound,
            hapi_defs::Error::NothingToFind => HapiCode::InvalidArgument,
            hapi_defs::Error::TooManyMatches => HapiCode::Limit,
            _ => HapiCode::NoReport,
        },
        Some(Failure::Panic(_) | Failure::Json(_)) => HapiCode::Internal,
    }
}

/// The cause of an error, for a user. The text lasts until the error is freed. For NULL it is empty.
#[unsafe(no_mangle)]
pub extern "C" fn hapi_error_message(error: Option<&HapiError>) -> *const c_char {
    let Some(HapiError { failure, message }) = error else { return c"".as_ptr() };
    message.get_or_init(|| c_string(&failure.to_string())).as_ptr()
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn hapi_error_free(error: Option<Box<HapiError>>) {
    drop(error);
}
