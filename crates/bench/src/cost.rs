//! The time and the memory that a piece of work takes.

use std::hint::black_box;
use std::time::Instant;

use peak_alloc::PeakAlloc;
use serde::Serialize;

/// The system's own peak is set by loading the model, and would hide what a check adds.
#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The bytes are counted from what the heap held before the work.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    milliseconds: f64,
    peak_bytes: usize,
    kept_bytes: usize,
}

pub fn of<T>(work: impl FnOnce() -> T) -> (T, Cost) {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let started = Instant::now();
    let result = black_box(work());
    let cost = Cost {
        milliseconds: started.elapsed().as_secs_f64() * 1000.0,
        peak_bytes: HEAP.peak_usage().saturating_sub(before),
        kept_bytes: HEAP.current_usage().saturating_sub(before),
    };
    (result, cost)
}
