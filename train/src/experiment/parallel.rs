//! Spreads numbered pieces of work over threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use liangyi_core::search::{Memory, STACK_BYTES};

use crate::LabError;

/// If the collector stalls, the work does too once this many results are waiting.
const WAITING_RESULTS: usize = 64;

/// Does `work` for each number below `count`, and hands the results to `collect` as they come.
/// Each thread lends its pieces one [`Memory`]. The work ends once an error is collected.
pub fn as_finished<T: Send>(
    jobs: usize,
    count: usize,
    work: impl Fn(usize, &mut Memory) -> Result<T, LabError> + Sync,
    collect: impl FnMut(usize, T) -> Result<(), LabError>,
) -> Result<(), LabError> {
    as_finished_while(jobs.min(count), |number| number < count, work, collect)
}

fn as_finished_while<T: Send>(
    jobs: usize,
    is_wanted: impl Fn(usize) -> bool + Sync,
    work: impl Fn(usize, &mut Memory) -> Result<T, LabError> + Sync,
    mut collect: impl FnMut(usize, T) -> Result<(), LabError>,
) -> Result<(), LabError> {
    let (next, is_wanted, work) = (&AtomicUsize::new(0), &is_wanted, &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel::<(usize, Result<T, LabError>)>(WAITING_RESULTS);
        for _ in 0..jobs {
            let sender = sender.clone();
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let mut memory = Memory::default();
                let mut numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&number| is_wanted(number));
                // A send fails once the collector has given up.
                let _ =
                    numbers.try_for_each(|number| sender.send((number, work(number, &mut memory))));
            })?;
        }
        drop(sender);
        results.into_iter().try_for_each(|(number, result)| collect(number, result?))
    })
}

/// [`as_finished`], but `collect` gets the results in the order of their numbers.
pub fn in_order<T: Send>(
    jobs: usize,
    count: usize,
    work: impl Fn(usize, &mut Memory) -> Result<T, LabError> + Sync,
    collect: impl FnMut(T) -> Result<(), LabError>,
) -> Result<(), LabError> {
    in_order_while(jobs.min(count), |number| number < count, work, collect)
}

/// [`in_order`], for as long as the next number `is_wanted`.
pub fn in_order_while<T: Send>(
    jobs: usize,
    is_wanted: impl Fn(usize) -> bool + Sync,
    work: impl Fn(usize, &mut Memory) -> Result<T, LabError> + Sync,
    mut collect: impl FnMut(T) -> Result<(), LabError>,
) -> Result<(), LabError> {
    let (mut early, mut due) = (BTreeMap::<usize, T>::new(), 0);
    as_finished_while(jobs, is_wanted, work, |number, result| {
        early.insert(number, result);
        while let Some(result) = early.remove(&due) {
            collect(result)?;
            due += 1;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_work_waits_for_a_collector_that_stalls() {
        let done = AtomicUsize::new(0);
        let work = |_, _: &mut Memory| Ok(done.fetch_add(1, Ordering::Relaxed));
        let stall = |_, _| {
            thread::sleep(Duration::from_millis(100));
            Err(LabError::NoShards)
        };
        assert!(as_finished(2, 100_000, work, stall).is_err());
        assert!(done.into_inner() < 2 * WAITING_RESULTS);
    }
}
