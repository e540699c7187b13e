//! Letting the requests that arrive during one trip to the database share the next.

use tokio::sync::{mpsc, oneshot};

use super::error::{Error, Result};

const LARGEST_BATCH: usize = 256;

type Pending<Q, A> = (Q, oneshot::Sender<Result<A>>);

/// Takes questions `Q`, and gives answers `A`. One that comes alone is not kept waiting.
pub(super) struct Batcher<Q, A>(mpsc::Sender<Pending<Q, A>>);

impl<Q: Send + 'static, A: Send + 'static> Batcher<Q, A> {
    /// `answer_all` gives an answer to each question, in their order.
    pub fn start<F>(answer_all: impl Fn(Vec<Q>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Vec<A>>> + Send,
    {
        let (sender, mut receiver) = mpsc::channel::<Pending<Q, A>>(LARGEST_BATCH);
        tokio::spawn(async move {
            let mut arrived = Vec::new();
            while receiver.recv_many(&mut arrived, LARGEST_BATCH).await > 0 {
                let (questions, askers) = arrived.drain(..).unzip();
                reply(askers, answer_all(questions).await);
            }
        });
        Self(sender)
    }

    /// Once it is queued, the question is put even if its asker has gone.
    pub async fn ask(&self, question: Q) -> Result<A> {
        let (asker, answer) = oneshot::channel();
        self.0.send((question, asker)).await.map_err(|_| Error::WriterGone)?;
        answer.await.map_err(|_| Error::WriterGone)?
    }
}

fn reply<A>(askers: Vec<oneshot::Sender<Result<A>>>, answers: Result<Vec<A>>) {
    match answers {
        Ok(answers) => {
            for (asker, answer) in askers.into_iter().zip(answers) {
                _ = asker.send(Ok(answer));
            }
        }
        Err(error) => {
            for asker in askers {
                _ = asker.send(Err(error.clone()));
            }
        }
    }
}
