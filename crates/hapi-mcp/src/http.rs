//! The streamable HTTP transport.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use crate::protocol::{Handler, block_on};
use crate::{Error, Result, Server};

const ENDPOINT: &str = "/mcp";
const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// A bound socket, and the names by which clients may call it.
///
/// A request for any other `Host`, or from a web page of any other `Origin`, is refused. That keeps
/// out the pages that a user visits, but not other programs: there is no password.
#[derive(Debug)]
pub struct HttpListener {
    socket: TcpListener,
    address: SocketAddr,
    hosts: Vec<String>,
}

impl HttpListener {
    /// Binds `HOST:PORT`. A bare `PORT` or `:PORT` is on loopback, and port 0 is any free one.
    pub fn bind(address: &str) -> Result<HttpListener> {
        let (host, port) = address.rsplit_once(':').unwrap_or(("", address));
        let host = if host.is_empty() { Ipv4Addr::LOCALHOST.to_string() } else { host.to_owned() };
        let socket = TcpListener::bind(format!("{host}:{port}")).map_err(|cause| Error::Host {
            subject: format!("cannot listen on {address}"),
            cause,
        })?;
        let hosts = LOOPBACK_HOSTS.map(String::from).into_iter().chain([host]).collect();
        Ok(HttpListener { address: socket.local_addr()?, socket, hosts })
    }

    /// Also answers to this host name or address.
    pub fn allow_host(&mut self, host: &str) {
        self.hosts.push(host.to_owned());
    }

    /// The address that it is bound to.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What to give a client.
    pub fn url(&self) -> String {
        format!("http://{}{ENDPOINT}", self.address)
    }
}

impl Server {
    /// Serves any number of clients, until the process ends.
    pub fn serve_http(self, listener: HttpListener) -> Result<()> {
        let HttpListener { socket, address, hosts } = listener;
        let origins = hosts.iter().map(|host| format!("http://{host}:{}", address.port()));
        let config = StreamableHttpServerConfig::default()
            .with_allowed_origins(origins)
            .with_allowed_hosts(hosts)
            // No tool remembers a client, so none can leave a session behind.
            .with_legacy_session_mode(false)
            .with_json_response(true);
        let handler = Handler::new(self);
        let sessions = Arc::new(NeverSessionManager::default());
        let service = StreamableHttpService::new(move || Ok(handler.clone()), sessions, config);
        socket.set_nonblocking(true)?;
        block_on(async {
            let socket = tokio::net::TcpListener::from_std(socket)?;
            // Nagle's algorithm would hold back the end of a reply for tens of milliseconds.
            let socket = socket.tap_io(|stream| _ = stream.set_nodelay(true));
            Ok(axum::serve(socket, axum::Router::new().route_service(ENDPOINT, service)).await?)
        })
    }
}
