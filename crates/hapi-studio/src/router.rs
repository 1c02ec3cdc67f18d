//! From a request to the code that answers it. The async code ends here.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use crate::failure::{Failure, Result};
use crate::guard::guard;
use crate::html::Page;
use crate::routes::{Route, Scope};
use crate::site::Site;
use crate::snapshot::Snapshot;
use crate::{download, lift, pages, picture};

pub fn router(site: Arc<Site>) -> Router {
    let asset = |kind, text| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    Router::new()
        .merge(page(pages::home))
        .merge(page(pages::archive))
        .merge(page(pages::files))
        .merge(page(pages::file))
        .merge(page(pages::problems))
        .merge(page(pages::definitions))
        .merge(answer(|site, _, route, _| Ok(pages::export(site, route)?.into_response())))
        .merge(answer(download::export))
        .merge(answer(download::attachment))
        .merge(answer(download::sound))
        .merge(made_in_memory())
        .route("/studio.css", asset("text/css; charset=utf-8", include_str!("assets/studio.css")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .fallback(async || Failure::not_found("The studio has no page at this address."))
        .layer(middleware::from_fn(guard))
        .with_state(site)
}

/// Pictures and lifted archives wait their turn, which bounds the memory that they take.
fn made_in_memory() -> Router<Arc<Site>> {
    const AT_ONCE: usize = 8;
    let in_turn = async |State(turns): State<Arc<Semaphore>>, request: Request, next: Next| {
        let turn = turns.acquire_owned().await;
        // This function is dropped when the browser leaves, but the drawing goes on. As a task of
        // its own, the request keeps its turn until then.
        let answer = tokio::spawn(async move {
            let response = next.run(request).await;
            drop(turn);
            response
        });
        answer.await.map_err(Failure::bug)
    };
    let limit = middleware::from_fn_with_state(Arc::new(Semaphore::new(AT_ONCE)), in_turn);
    answer(picture::of_file)
        .merge(answer(picture::thumbnail))
        .merge(answer(lift::download))
        .route_layer(limit)
}

fn page<R: Route>(render: fn(&Snapshot, &R) -> Result<Page>) -> Router<Arc<Site>> {
    answer(move |site, scope, route, _| {
        let snapshot = site.snapshot(scope)?;
        let page = pages::welcome(&snapshot).map_or_else(|| render(&snapshot, route), Ok)?;
        Ok(Page { scope, banner: pages::banner(&snapshot), ..page }.into_response())
    })
}

/// Has `respond` answer `R` in each scope, on a thread that may block.
fn answer<R: Route>(
    respond: impl Fn(&Site, Scope, &R, &HeaderMap) -> Result<Response> + Copy + Send + Sync + 'static,
) -> Router<Arc<Site>> {
    [Scope::Installed, Scope::WithMod].into_iter().fold(Router::new(), |router, scope| {
        let handler = move |State(site): State<Arc<Site>>,
                            headers: HeaderMap,
                            query: Result<Query<R>, QueryRejection>| async move {
            let Query(route) = query.map_err(Failure::bad_address)?;
            let job = move || respond(&site, scope, &route, &headers);
            tokio::task::spawn_blocking(job).await.map_err(Failure::bug)?
        };
        router.route(&R::start(scope), get(handler))
    })
}
