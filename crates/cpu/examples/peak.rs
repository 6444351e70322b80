//! Prints how close the matrix product comes to what the core can do, as a Markdown table.

use std::hint::black_box;
use std::time::Instant;

use emend_cpu::{Kernel, Matrix};

/// As many weights as the shipped encoder has, so that they come from memory as its do.
const MATRICES: usize = 18;
const SHAPE: [usize; 2] = [3072, 768];

/// The best rate of several tries, in billions a second. `work` returns how many products it made.
fn rate(mut work: impl FnMut() -> usize) -> f64 {
    let tries = (0..15).map(|_| {
        let start = Instant::now();
        work() as f64 / start.elapsed().as_secs_f64() / 1e9
    });
    tries.fold(0.0, f64::max)
}

fn main() {
    let [outputs, inputs] = SHAPE;
    let kernel = Kernel::available()[0];
    let wave: Vec<_> = (0..144 * inputs)
        .map(|index| (index as f32).sin())
        .collect();
    let fill = |output, row: &mut [f32]| row.copy_from_slice(&wave[output..][..inputs]);
    let matrices: Vec<_> = (0..MATRICES)
        .map(|_| Matrix::from_rows(outputs, inputs, fill))
        .collect();
    let peak = rate(|| kernel.spin());
    println!(
        "| {} | Billion products a second | Of the peak |",
        kernel.name
    );
    println!("|---|---|---|\n| On registers alone | {peak:.0} | |");
    for rows in [12, 24, 64, 144] {
        let mut result = vec![0.0; rows * outputs];
        let rate = rate(|| {
            for matrix in &matrices {
                matrix.add_product(&wave[..rows * inputs], black_box(&mut result));
            }
            MATRICES * rows * outputs * inputs
        });
        let share = 100.0 * rate / peak;
        println!("| {rows} rows, with their rounding | {rate:.0} | {share:.0}% |");
    }
}
