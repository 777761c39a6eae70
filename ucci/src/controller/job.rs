//! The thread that does the long work, so that the controller can go on listening.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;

use liangyi_core::search::{Memory, STACK_BYTES, Signals};

use super::think::Choice;
use crate::event::Event;

/// What the working thread has to say.
pub(crate) enum News {
    Event(Event),
    Finished(Box<Finished>),
}

/// The end of a job, which hands the memory back.
pub(crate) struct Finished {
    pub(super) memory: Memory,
    pub(super) choice: Option<Choice>,
}

/// Long work. It may tell of events as it goes, and may end with a move.
pub(super) trait Job:
    FnOnce(&mut Memory, &Signals, &dyn Fn(Event)) -> Option<Choice> + Send + 'static
{
}

impl<F: FnOnce(&mut Memory, &Signals, &dyn Fn(Event)) -> Option<Choice> + Send + 'static> Job
    for F
{
}

type Order = (Memory, Arc<Signals>, Box<dyn Job>);

pub(super) struct Runner(mpsc::Sender<Order>);

impl Runner {
    pub fn spawn(tell: impl Fn(News) + Send + 'static) -> io::Result<Self> {
        let (sender, orders) = mpsc::channel::<Order>();
        thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(move || {
            for (mut memory, signals, job) in orders {
                let choice = job(&mut memory, &signals, &|event| tell(News::Event(event)));
                tell(News::Finished(Box::new(Finished { memory, choice })));
            }
        })?;
        Ok(Self(sender))
    }

    pub fn run(&self, memory: Memory, signals: Arc<Signals>, job: impl Job) {
        self.0
            .send((memory, signals, Box::new(job)))
            .expect("the thread lives as long as its runner");
    }
}
