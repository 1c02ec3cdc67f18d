//! The stdio transport: one JSON-RPC message on each line.
//!
//! rmcp's own reader passes over a line that it cannot use, which leaves the client waiting.

use std::{io, mem};

use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::io::{StdioReader, StdioWriter, stdio_pipes};
use rmcp::{ErrorData, RoleServer, ServiceExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Empty};
use tokio::task::JoinHandle;

use crate::protocol::{Handler, block_on};
use crate::{Error, Result, Server};

/// No tool's arguments come near this.
const MAX_LINE_LEN: usize = 1 << 20;

impl Server {
    /// Serves one client on stdin and stdout, until it closes stdin.
    pub fn serve_stdio(self) -> Result<()> {
        block_on(async {
            match Handler::new(self).serve(Stdio::new()).await {
                Ok(running) => running.waiting().await.map(drop).map_err(|error| error.to_string()),
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                Err(error) => Err(error.to_string()),
            }
            .map_err(Error::Connection)
        })
    }
}

/// rmcp drops a `receive` whenever it has something to send, so all progress is kept in here.
struct Stdio {
    input: BufReader<StdioReader>,
    output: AsyncRwTransport<RoleServer, Empty, StdioWriter>,
    line: Vec<u8>,
    /// Whether the input is the rest of a line that has been refused as too long.
    is_skipping: bool,
    /// The answer to a bad line, on its way out.
    refusal: Option<JoinHandle<io::Result<()>>>,
}

impl Stdio {
    fn new() -> Stdio {
        let (input, output) = stdio_pipes();
        Stdio {
            input: BufReader::new(input),
            output: AsyncRwTransport::new(tokio::io::empty(), output),
            line: Vec::new(),
            is_skipping: false,
            refusal: None,
        }
    }

    fn refuse(&mut self, error: ErrorData, id: Option<RequestId>) {
        self.refusal = Some(tokio::spawn(self.send(ServerJsonRpcMessage::error(error, id))));
    }

    fn parse(&mut self, line: &[u8]) -> Option<ClientJsonRpcMessage> {
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
        if line.trim_ascii().is_empty() {
            return None;
        }
        let refuse = |error: serde_json::Error| ErrorData::parse_error(error.to_string(), None);
        let json: Value =
            serde_json::from_slice(line).map_err(|error| self.refuse(refuse(error), None)).ok()?;
        let message = ClientJsonRpcMessage::deserialize(&json).ok();
        // A notification never gets an answer, even a malformed one.
        if message.is_none() && (json.get("id").is_some() || json.get("method").is_none()) {
            let error = ErrorData::invalid_request("this is no request that MCP knows", None);
            self.refuse(error, RequestId::deserialize(&json["id"]).ok());
        }
        message
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.output.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(refusal) = &mut self.refusal {
                let sent = refusal.await;
                self.refusal = None;
                sent.ok()?.ok()?;
            }
            let room = MAX_LINE_LEN + 1 - self.line.len();
            (&mut self.input).take(room as u64).read_until(b'\n', &mut self.line).await.ok()?;
            let line = Some(mem::take(&mut self.line)).filter(|line| !line.is_empty())?;
            let goes_on = line.len() > MAX_LINE_LEN && !line.ends_with(b"\n");
            if mem::replace(&mut self.is_skipping, goes_on) {
                continue;
            }
            if goes_on {
                let why = format!("the line is past the limit of {MAX_LINE_LEN} bytes");
                self.refuse(ErrorData::invalid_request(why, None), None);
            } else if let Some(message) = self.parse(&line) {
                return Some(message);
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.output.close().await
    }
}
