// ONNX Runtime has one interface in Node and in a browser.

import type * as common from 'onnxruntime-common'

export type Runtime = typeof common
export type Precision = 'int8' | 'float'
export type Encode = (subwords: number[][]) => Promise<unknown>

export const encoderFile = (precision: Precision) => `encoder-${precision}.onnx`

/** On one thread. The hidden states come back to the CPU, as ours do. */
export async function openSession(
  { InferenceSession, Tensor }: Runtime,
  model: string,
  provider: 'cpu' | 'wasm' | 'webgpu',
): Promise<Encode> {
  const session = await InferenceSession.create(model, {
    executionProviders: [provider],
    graphOptimizationLevel: 'all',
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
  })
  const tensor = (rows: number[][]) =>
    new Tensor('int32', rows.flat(), [rows.length, rows[0]?.length ?? 0])
  return (subwords) =>
    session.run({
      ids: tensor(subwords),
      positions: tensor(subwords.map((ids) => [...ids.keys()])),
    })
}
