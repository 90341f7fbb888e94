//! Many workers on one question. Threads and processes follow one algorithm.
//!
//! Every worker searches from the root, and none leads. They learn two things from each other: the
//! results of positions, and who is inside which position. Threads learn both through memory, and
//! processes through messages.
//!
//! | File | Job |
//! |---|---|
//! | `crowd.rs` | How many workers are in each position |
//! | `worker.rs` | A worker's line of play, and what it tells and hears |
//! | `spread.rs` | Where workers part ways |
//! | `threads.rs` | The threads of one process |
//! | `peer.rs`, `news.rs` | A process among others, and its messages |
//! | `server/` | Carrying those through a Valkey or Redis server |

mod crowd;
mod news;
mod peer;
#[cfg(feature = "share")]
mod server;
mod spread;
mod threads;
mod worker;

pub use peer::{Carrier, Peer};
#[cfg(feature = "share")]
pub use server::{Server, ShareError};
pub(crate) use threads::{Pool, on_threads};
pub(crate) use worker::Worker;
