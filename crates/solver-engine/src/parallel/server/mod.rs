//! A shared search through a Valkey or Redis server.

mod exchange;
mod pace;

use std::{
    env, fmt,
    hash::{BuildHasher, RandomState},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use redis::{Client, IntoConnectionInfo, RedisError};

use super::{Carrier, Peer};
use crate::{Error, Game, Guide, Solver};
use exchange::Exchange;
use pace::Pace;

/// After a failure the search goes on alone for this long, and then tries the server again.
const RETRY: Duration = Duration::from_millis(250);

/// Why a search cannot be shared. It never holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShareError {
    /// The URL cannot be read.
    #[error(
        "expected a server such as redis://127.0.0.1:6379; put a password in {}",
        Server::PASSWORD_VARIABLE
    )]
    BadUrl,
    /// The server did not answer, or refused.
    #[error("cannot use the server at {address}: {cause}")]
    Server {
        /// Its host and port.
        address: String,
        /// What went wrong.
        cause: String,
    },
    /// The solver failed.
    #[error(transparent)]
    Engine(#[from] Error),
}

/// Where a Valkey or Redis server is. Whoever can write to it can make a search wrong, so use one
/// that you trust.
#[derive(Clone)]
pub struct Server(Client);

impl Server {
    /// The environment variable with the password, for a URL that has none.
    pub const PASSWORD_VARIABLE: &str = "PSPACE_SHARE_PASSWORD";

    /// Reads a URL of the form `redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]`.
    ///
    /// # Errors
    ///
    /// [`ShareError::BadUrl`].
    pub fn new(url: &str) -> Result<Self, ShareError> {
        let mut info = url.into_connection_info().map_err(|_| ShareError::BadUrl)?;
        let settings = info.redis_settings().clone();
        if let (None, Ok(password)) = (settings.password(), env::var(Self::PASSWORD_VARIABLE))
            && !password.is_empty()
        {
            info = info.set_redis_settings(settings.set_password(password));
        }
        let info = info.set_tcp_settings(redis::io::tcp::TcpSettings::default().set_nodelay(true));
        Client::open(info).map(Self).map_err(|_| ShareError::BadUrl)
    }

    fn address(&self) -> String {
        self.0.get_connection_info().addr().to_string()
    }

    fn error(&self, error: &RedisError) -> ShareError {
        let mut cause = error.to_string();
        // A server may quote a command that it does not know.
        if let Some(password) = self.0.get_connection_info().redis_settings().password() {
            cause = cause.replace(password, "…");
        }
        if cause.contains("NOAUTH") {
            cause = format!("it needs a password, in {}", Self::PASSWORD_VARIABLE);
        }
        ShareError::Server { address: self.address(), cause }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Server({})", self.address())
    }
}

/// The thread that talks to the server, and the means to end it.
struct Courier(Option<(Sender<()>, JoinHandle<()>)>);

impl Courier {
    fn start(server: &Server, peer: Peer) -> Result<Self, ShareError> {
        let mut exchange = Exchange::new(server.0.clone(), peer.clone());
        exchange.catch_up().map_err(|error| server.error(&error))?;
        let (stop, stopped) = mpsc::channel();
        let carry = move || {
            let (mut pace, mut wait) = (Pace::new(peer), Duration::ZERO);
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let bytes = exchange.round().ok();
                wait = pace.after_round(bytes.unwrap_or(0)).max(if bytes.is_none() {
                    RETRY
                } else {
                    Duration::ZERO
                });
            }
            exchange.leave();
        };
        let thread =
            thread::Builder::new().spawn(carry).map_err(|e| Error::Thread(e.to_string()))?;
        Ok(Self(Some((stop, thread))))
    }
}

impl Carrier for Courier {}

impl Drop for Courier {
    /// Waits for the last results to be sent, since the answer is among them.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

impl<G: Game, H: Guide<G>> Solver<'_, G, H> {
    /// Searches together with all other solvers, in any process, that name the same `server` and
    /// `instance`. That text must say all that tells this instance of the game from others.
    ///
    /// Solvers may join or die at any time. If the server goes away, each searches on alone and
    /// rejoins later. The server keeps the costliest results for a week, for latecomers and
    /// restarts. Only outcomes are shared, and only under a guide's [key](Guide::key). Set the
    /// [table](Solver::table) first.
    ///
    /// # Errors
    ///
    /// If the server cannot be used now, and as for [`Solver::join`].
    pub fn share(self, server: &Server, instance: &str) -> Result<Self, ShareError> {
        let id = RandomState::new().hash_one(std::process::id());
        self.join(instance, id, |peer| Courier::start(server, peer))
    }
}
