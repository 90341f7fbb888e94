//! The threads of one process.

use std::sync::{Mutex, OnceLock, PoisonError, atomic::AtomicBool};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{Peer, Worker, crowd::Crowd};
use crate::{
    Error,
    search::{Answer, Attempt, Context, History, Interlude, Interrupt, Reason, Search},
};

/// A solver's helper threads, which start when first needed and then wait for its next question.
#[derive(Default)]
pub(crate) struct Pool(OnceLock<(ThreadPool, Crowd)>);

impl Pool {
    fn started(&self, helpers: usize) -> Result<&(ThreadPool, Crowd), Error> {
        if let Some(started) = self.0.get() {
            return Ok(started);
        }
        let pool = ThreadPoolBuilder::new().num_threads(helpers).build();
        let pool = pool.map_err(|error| Error::Thread(error.to_string()))?;
        Ok(self.0.get_or_init(|| (pool, Crowd::default())))
    }
}

/// Runs `job` on `threads` threads, each with `allowance` nodes, until one has the answer. The
/// calling thread has the `interlude` and `history`, of which the others get copies.
pub(crate) fn on_threads<M: Copy + Send + Sync>(
    (context, peer): (Context<'_>, Option<&Peer>),
    threads: usize,
    allowance: u64,
    (history, interlude): (&mut History<M>, Interlude<'_>),
    job: impl Fn(&mut Search<'_>, &mut History<M>) -> Result<Answer<M>, Interrupt> + Sync,
) -> Result<Attempt<M>, Error> {
    let helpers = (threads > 1).then(|| context.pool.started(threads - 1)).transpose()?;
    let (crowd, finished) =
        (peer.map(Peer::crowd).or(helpers.map(|(_, crowd)| crowd)), AtomicBool::new(false));
    let work = |number, history: &mut History<M>, interlude: Option<Interlude<'_>>| {
        let worker = crowd.map(|crowd| Worker::new(crowd, &finished, peer, number));
        let interlude = interlude.map(|Interlude { due, run }| Interlude { due, run });
        let mut search = Search::new(context, allowance, worker, interlude);
        job(&mut search, history).map(Attempt::Answered).or_else(|interrupt| match *interrupt.0 {
            Reason::Failed(error) => Err(error),
            Reason::Cycle => Ok(Attempt::Cycle),
            Reason::Recalled | Reason::Overtaken { .. } => Ok(Attempt::Unfinished),
        })
    };
    let Some((pool, _)) = helpers else { return work(0, history, Some(interlude)) };
    let (results, copy) = (Mutex::new(Vec::new()), history.clone());
    let own = pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, helper| {
            let result = work(helper.index() + 1, &mut copy.clone(), None);
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });
        work(0, history, Some(interlude))
    });
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.into_iter().fold(own, |best, theirs| {
        let is_better =
            matches!(theirs, Ok(Attempt::Answered(_))) || matches!(best, Ok(Attempt::Unfinished));
        if is_better { theirs } else { best }
    })
}
