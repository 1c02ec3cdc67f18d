//! What a user sees in place of a page.

use std::error::Error;
use std::fmt::Display;
use std::io;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hapi_archive::ErrorKind;
use hapi_context::{Advisor, Audience, remedy_of};
use maud::{Markup, html};

use crate::html::{Page, Tone, advice, notice};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    title: &'static str,
    cause: String,
    advice: Markup,
}

impl Failure {
    pub fn not_found(cause: impl Display) -> Failure {
        Failure::new(StatusCode::NOT_FOUND, "Not found", cause)
    }

    pub fn bad_address(cause: impl Display) -> Failure {
        Failure::new(StatusCode::BAD_REQUEST, "This address cannot be understood", cause)
    }

    /// The request is fine, and the user's data is not.
    pub fn bad_data(title: &'static str, cause: impl Display) -> Failure {
        Failure::new(StatusCode::UNPROCESSABLE_ENTITY, title, cause)
    }

    /// Like [`bad_data`](Self::bad_data), with the remedy that a library's error has.
    pub fn caused(title: &'static str, error: &(impl Error + 'static)) -> Failure {
        let advisor = Advisor { audience: Audience::Studio, ..Advisor::default() };
        let advice =
            html! { @if let Some(remedy) = remedy_of(error) { (advice(&advisor, &remedy)) } };
        Failure::bad_data(title, error).offering(advice)
    }

    /// The same failure, with a way on.
    pub fn offering(self, advice: Markup) -> Failure {
        Failure { advice, ..self }
    }

    pub fn busy(cause: impl Display) -> Failure {
        Failure::new(StatusCode::SERVICE_UNAVAILABLE, "The studio is busy", cause)
    }

    pub fn bug(cause: impl Display) -> Failure {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, "This is a bug in kbot", cause)
    }

    fn new(status: StatusCode, title: &'static str, cause: impl Display) -> Failure {
        Failure { status, title, cause: cause.to_string(), advice: html! {} }
    }

    /// The failure as one part of a page whose other parts work.
    pub fn notice(&self) -> Markup {
        notice(Tone::Bad, self.title, html! { p { (self.cause) } (self.advice) })
    }
}

impl From<hapi_archive::Error> for Failure {
    fn from(error: hapi_archive::Error) -> Failure {
        match error.kind() {
            ErrorKind::NotFound => Failure::not_found(error),
            _ => Failure::caused("This file cannot be read", &error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        hapi_archive::Error::from(error).into()
    }
}

impl From<hapi_vfs::Error> for Failure {
    fn from(error: hapi_vfs::Error) -> Failure {
        use hapi_vfs::Error::{FolderNotFound, IsADirectory, NotFound};
        match error {
            NotFound(_) | FolderNotFound(_) | IsADirectory(_) => Failure::not_found(error),
            _ => Failure::caused("The game folder cannot be mounted", &error),
        }
    }
}

impl From<hapi_defs::Error> for Failure {
    fn from(error: hapi_defs::Error) -> Failure {
        use hapi_defs::Error::{NotDefined, Picture, SharedTitle, Vfs};
        match error {
            NotDefined { .. } | SharedTitle { .. } => Failure::not_found(error),
            Picture { .. } => Failure::caused("This picture cannot be shown", &error),
            Vfs(_) => Failure::caused("This file cannot be read", &error),
            _ => Failure::caused("The game's definitions cannot be loaded", &error),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let body = html! {
            .failure {
                p.eyebrow { (self.status.as_u16()) }
                h1 { (self.title) }
                p { (self.cause) }
                (self.advice)
                a.button href="/" { "Back to Home" }
            }
        };
        Page { status: self.status, title: self.title.into(), body, ..Page::default() }
            .into_response()
    }
}
