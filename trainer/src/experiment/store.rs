//! The results on disk: a folder for each run, named after all that the run depends on.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf, absolute};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::steps::Outcome;
use crate::files;

/// Part of every key. A change to what any step computes needs a new one.
const FORMAT_VERSION: u32 = 2;

/// Written last, so that it marks a run as finished.
const RESULT: &str = "result.json";
const CLOCK: &str = "seconds.json";
const TICK: Duration = Duration::from_secs(10);

/// One run of one step.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub kind: String,
    pub key: String,
    pub seed: u64,
    /// As written, with the defaults filled in.
    pub settings: serde_json::Value,
    /// The checksum of each file, and the key of each step.
    pub inputs: BTreeMap<String, String>,
}

impl Job {
    /// `settings` have checksums and keys in place of the names of inputs.
    pub fn key(settings: &impl Serialize, seed: u64) -> Result<String> {
        let all = serde_json::to_vec(&(FORMAT_VERSION, settings, seed))?;
        Ok(emend_model::checksum(&all)[..16].to_owned())
    }

    /// Relative to the store.
    pub fn folder(&self) -> PathBuf {
        format!("steps/{}-{}", self.kind, self.key).into()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Finished {
    /// Over all sittings.
    pub seconds: f64,
    pub outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
struct Record {
    #[serde(flatten)]
    job: Job,
    #[serde(flatten)]
    finished: Finished,
}

pub struct Store {
    root: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Store {
    pub fn open(root: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(root)
            .and_then(|()| File::create(root.join(".lock")))
            .with_context(|| format!("cannot write in {}", root.display()))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another experiment is running in {}", root.display());
        }
        Ok(Self {
            root: absolute(root)?,
            _lock: lock,
        })
    }

    pub fn folder(&self, job: &Job) -> PathBuf {
        self.root.join(job.folder())
    }

    pub fn find(&self, job: &Job) -> Result<Option<Finished>> {
        let path = self.folder(job).join(RESULT);
        if !path.exists() {
            return Ok(None);
        }
        let record: Record =
            files::read_json(&path).context("remove the result to run its step again")?;
        Ok(Some(record.finished))
    }

    /// `work` gets the job's folder, with whatever a stopped run has left there.
    pub fn run(&self, job: &Job, work: impl FnOnce(&Path) -> Result<Outcome>) -> Result<Finished> {
        let folder = self.folder(job);
        let (outcome, seconds) = timed(&folder.join(CLOCK), || work(&folder));
        let record = Record {
            job: job.clone(),
            finished: Finished {
                seconds,
                outcome: outcome?,
            },
        };
        files::write_json(&folder.join(RESULT), &record)?;
        Ok(record.finished)
    }
}

/// Notes the time in a file as it passes, so that a run which is stopped goes on counting.
fn timed<T>(clock: &Path, work: impl FnOnce() -> T) -> (T, f64) {
    let (earlier, start) = (files::read_json(clock).unwrap_or(0.0), Instant::now());
    let seconds = move || earlier + start.elapsed().as_secs_f64();
    thread::scope(|scope| {
        let (_working, stopped) = mpsc::channel::<()>();
        scope.spawn(move || {
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                // The step will report a disk that cannot be written when it saves its own work.
                let _ = files::write_json(clock, &seconds());
            }
        });
        (work(), seconds())
    })
}
