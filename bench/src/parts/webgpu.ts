import { findGpu, launch, load } from '../chromium.js'
import { Corpus } from '../corpus.js'
import { writeEncoder } from '../onnx/encoder.js'
import { type Part, spread, table, times } from '../report.js'
import { interleave } from '../samples.js'
import { SHAPES } from '../sizes.js'

export const webgpu: Part = async ({ warmUps, browserRounds }) => {
  const gpu = await findGpu()
  if (!gpu) return { title: 'WebGPU', blocks: ['Unmeasured: Chromium found no real GPU.'] }

  await writeEncoder('float')
  await using corpus = await Corpus.open()
  await using chromium = await launch({ gpu: true })
  const page = await chromium.open()
  const contenders = { emend: await load(page, 'emendOnGpu'), onnx: await load(page, 'onnxOnGpu') }

  const rows: string[][] = []
  for (const shape of SHAPES) {
    const inputs = await corpus.inputs(shape, warmUps + browserRounds)
    const { emend, onnx } = await interleave(inputs, warmUps, contenders)
    rows.push([shape.label, spread(emend), spread(onnx), times(onnx.median / emend.median)])
  }
  return {
    title: `WebGPU in ${chromium.name}, on ${gpu}`,
    blocks: [table(['', "Emend's whole check", 'onnxruntime-web float', 'Speed ratio'], rows)],
  }
}
