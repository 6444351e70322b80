import type { Batch } from './helper-protocol.js'

type Forward = (batch: Batch) => Float32Array | Promise<Float32Array>

/** The lengths in each batch. Most checks are of the one sentence that is being typed. */
const SHAPES = [[12], [24], [24], [48], [24, 24, 24, 24]]

/** Each shape's best of this many runs counts, so compiling shaders is not held against a GPU. */
const ROUNDS = 3

/** Whether `gpu` is faster than `cpu`. It has been warmed up by then. */
export async function gpuWins(gpu: Forward, cpu: Forward, width: number): Promise<boolean> {
  let lead = 0
  for (const shape of SHAPES) {
    const rows = shape.reduce((sum, length) => sum + length)
    const time = async (forward: Forward) => {
      const values = Float32Array.from({ length: rows * width }, (_, index) => Math.sin(index))
      const start = performance.now()
      await forward({ values, lengths: Uint32Array.from(shape) })
      return performance.now() - start
    }
    let [onGpu, onCpu] = [Infinity, Infinity]
    // Taking turns lets checks through between two runs on the CPU.
    for (let round = 0; round < ROUNDS; round++) {
      onGpu = Math.min(onGpu, await time(gpu))
      onCpu = Math.min(onCpu, await time(cpu))
    }
    lead += onCpu - onGpu
  }
  return lead > 0
}
