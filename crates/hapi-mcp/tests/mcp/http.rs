//! The HTTP transport, on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;

use hapi_mcp::HttpListener;
use serde_json::json;

use crate::Fixture;

/// The whole response to a call of `vfs_read` with these further header lines.
fn post(address: SocketAddr, headers: &str) -> String {
    let params = json!({"name": "vfs_read", "arguments": {"path": "units/armcom.fbi"}});
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    let body = body.to_string();
    let request = format!(
        "POST /mcp HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\
         Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn a_bare_port_is_on_loopback() {
    for address in ["0", ":0"] {
        assert!(HttpListener::bind(address).unwrap().address().ip().is_loopback());
    }
}

#[test]
fn only_our_own_hosts_and_origins_are_answered() {
    let Fixture { disk: _disk, server } = Fixture::new();
    let mut listener = HttpListener::bind("0").unwrap();
    listener.allow_host("den.test");
    let (address, port) = (listener.address(), listener.address().port());
    thread::spawn(move || server.serve_http(listener));

    for headers in [
        format!("Host: {address}"),
        format!("Host: den.test:{port}"),
        format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"),
    ] {
        assert!(post(address, &headers).contains("modded commander"), "{headers}");
    }
    for headers in [
        format!("Host: other.test:{port}"),
        format!("Host: {address}\r\nOrigin: http://other.test:{port}"),
        format!("Host: {address}\r\nOrigin: http://localhost:1"),
        format!("Host: {address}\r\nOrigin: null"),
    ] {
        assert!(post(address, &headers).starts_with("HTTP/1.1 403"), "{headers}");
    }
}
