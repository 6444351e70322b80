//! Products of float matrices in place, on the calling thread.

/// A matrix over a slice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [isize; 2],
}

impl<'a> View<'a> {
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self {
            values,
            shape: [values.len() / columns, columns],
            strides: [columns as isize, 1],
        }
    }

    pub fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }
}

pub fn times(a: View, b: View) -> Vec<f32> {
    let mut product = vec![0.0; a.shape[0] * b.shape[1]];
    add_times(&mut product, a, b);
    product
}

/// Adds the product to `sum`, which is row-major.
pub fn add_times(sum: &mut [f32], a: View, b: View) {
    let ([rows, inner], columns) = (a.shape, b.shape[1]);
    assert!(inner == b.shape[0] && sum.len() == rows * columns);
    // SAFETY: a view's shape and strides stay within its slice, and the shapes fit each other.
    unsafe {
        gemm::gemm(
            rows,
            columns,
            inner,
            sum.as_mut_ptr(),
            1,
            columns as isize,
            true,
            a.values.as_ptr(),
            a.strides[1],
            a.strides[0],
            b.values.as_ptr(),
            b.strides[1],
            b.strides[0],
            1.0,
            1.0,
            false,
            false,
            false,
            gemm::Parallelism::None,
        );
    }
}
