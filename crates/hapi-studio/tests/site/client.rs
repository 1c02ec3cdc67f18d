//! A studio on a free port, and just enough HTTP to talk to it. The benchmark uses it too.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use hapi_studio::Studio;

pub struct Client(pub SocketAddr);

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Client {
    pub fn start(studio: Studio) -> Client {
        let server = studio.bind(0).unwrap();
        let client = Client(server.address());
        std::thread::spawn(move || server.run());
        client
    }

    pub fn get(&self, target: &str) -> Reply {
        self.send(&format!("GET {target} HTTP/1.1\r\nHost: {}", self.0))
    }

    /// Sends a request line and headers.
    pub fn send(&self, head: &str) -> Reply {
        let mut connection = TcpStream::connect(self.0).unwrap();
        connection.write_all(format!("{head}\r\nConnection: close\r\n\r\n").as_bytes()).unwrap();
        let mut bytes = Vec::new();
        connection.read_to_end(&mut bytes).unwrap();
        let body =
            bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }
}

impl Reply {
    pub fn html(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    /// Every address on this site that the page links to or embeds, without fragments.
    pub fn links(&self) -> Vec<String> {
        let starts = [" href=\"/", " src=\"/"].map(|start| self.html().split(start).skip(1));
        let link = |rest: &str| format!("/{}", &rest[..rest.find(['"', '#']).unwrap()]);
        starts.into_iter().flatten().map(|rest| link(rest).replace("&amp;", "&")).collect()
    }
}
