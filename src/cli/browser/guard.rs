//! Who is let in: a page at a loopback name that knows the secret.

use sha2::{Digest, Sha256};
use tungstenite::{handshake::server::Request, http::header};

use crate::{Error, ErrorKind, error::Result};

/// The first part of every path. A cookie would also go to every other port of this host.
#[derive(Clone, derive_more::Display)]
pub struct Secret(String);

impl Secret {
    pub fn new() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| {
            Error::new(ErrorKind::System, format!("the system gives no random numbers: {error}"))
        })?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// Gives what follows the secret in the path, or why the request is refused.
    pub fn admit<'a>(&self, request: &'a Request) -> Result<&'a str, &'static str> {
        let all = |name| {
            Vec::from_iter(
                request.headers().get_all(name).iter().map(|at| at.to_str().unwrap_or("")),
            )
        };
        // Another name may be an attacker's that leads here.
        let ([host], origins) = (all(header::HOST).try_into().unwrap_or([""]), all(header::ORIGIN));
        if !is_loopback(host) {
            return Err("The viewer answers only as 127.0.0.1 or localhost.");
        }
        // A browser sends none when it opens the page, and always one for a WebSocket.
        let is_own = |origin: &&str| origin.strip_prefix("http://") == Some(host);
        if !origins.iter().all(is_own)
            || (origins.is_empty() && request.headers().contains_key(header::UPGRADE))
        {
            return Err("The viewer answers only its own page.");
        }
        let path = request.uri().path().strip_prefix('/').unwrap_or_default();
        let (given, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        // The time that digests take to compare says nothing of the secret.
        match Sha256::digest(given) == Sha256::digest(&self.0) {
            true => Ok(rest),
            false => Err(
                "Open the whole address that `sparselife view` printed. It changes with each run.",
            ),
        }
    }
}

/// With any port, since a tunnel may have another.
fn is_loopback(host: &str) -> bool {
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own))
}
