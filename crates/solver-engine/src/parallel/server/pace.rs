//! How often a process talks, and how much it says.
//!
//! Every message goes to every process, so the server's traffic grows with the square of their
//! number. More processes therefore talk less often, and only of costlier results.

use std::time::{Duration, Instant};

use crate::parallel::Peer;

const MIN_PAUSE: Duration = Duration::from_millis(2);
const PAUSE_PER_PROCESS: Duration = Duration::from_micros(200);
/// Bytes a second. A process spends about a tenth of a core on taking in this much.
const MAX_RATE_OF_ONE: f64 = 16e6;
const MAX_RATE_OF_ALL: f64 = 400e6;
const MAX_THRESHOLD: u64 = 1 << 24;
/// The threshold is reviewed this often. A process that is silent for as long is taken to be gone.
const REVIEW: Duration = Duration::from_millis(500);

pub(super) struct Pace {
    peer: Peer,
    since: Instant,
    bytes: usize,
}

impl Pace {
    pub(super) fn new(peer: Peer) -> Self {
        Self { peer, since: Instant::now(), bytes: 0 }
    }

    /// Counts the `bytes` that a round has brought, and gives the pause before the next.
    pub(super) fn after_round(&mut self, bytes: usize) -> Duration {
        let processes = self.peer.others() as u32 + 1;
        self.bytes += bytes;
        if self.since.elapsed() >= REVIEW {
            let rate = std::mem::take(&mut self.bytes) as f64 / self.since.elapsed().as_secs_f64();
            self.peer.set_threshold(reviewed(self.peer.threshold(), rate, processes));
            self.peer.forget_the_silent();
            self.since = Instant::now();
        }
        (PAUSE_PER_PROCESS * processes).clamp(MIN_PAUSE, REVIEW / 4)
    }
}

/// Doubling the threshold about halves the rate.
fn reviewed(threshold: u64, rate: f64, processes: u32) -> u64 {
    match rate / MAX_RATE_OF_ONE.min(MAX_RATE_OF_ALL / f64::from(processes)) {
        1.0.. => MAX_THRESHOLD.min(threshold * 2),
        ..0.4 => threshold / 2,
        _ => threshold,
    }
}

#[test]
fn the_threshold_follows_the_traffic_of_all_processes() {
    assert_eq!([1e6, 10e6, 20e6].map(|rate| reviewed(64, rate, 2)), [32, 64, 128]);
    assert_eq!(reviewed(64, 2e6, 256), 128);
}
