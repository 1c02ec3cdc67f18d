//! What keeps other sites out, and keeps anything from an archive from running.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; media-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    // Pages follow the disk. Only pictures say otherwise, since they have a validator.
    ("cache-control", "no-store"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = if names_this_machine(&request) {
        next.run(request).await
    } else {
        let refusal = "kbot studio answers only at 127.0.0.1 and localhost.\n";
        (StatusCode::FORBIDDEN, refusal).into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A foreign site can point its own name at 127.0.0.1, but its requests still carry that name.
/// Any port will do, so that a forwarded one works.
fn names_this_machine(request: &Request) -> bool {
    let host = request.headers().get(header::HOST);
    host.and_then(|host| Authority::try_from(host.as_bytes()).ok()).is_some_and(|authority| {
        ["127.0.0.1", "localhost"].iter().any(|own| authority.host().eq_ignore_ascii_case(own))
    })
}
