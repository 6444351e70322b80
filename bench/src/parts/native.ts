import { Corpus } from '../corpus.js'
import { startNativeEngine } from '../native-engine.js'
import { writeEncoder } from '../onnx/encoder.js'
import { openNativeSession } from '../onnx/node.js'
import { atLeast, type Part, spread, table, type Target, times } from '../report.js'
import { interleave } from '../samples.js'
import { BATCH, SENTENCE, SHAPES } from '../sizes.js'
import { time } from '../stopwatch.js'

export const native: Part = async ({ warmUps, nativeRounds }) => {
  await using corpus = await Corpus.open()
  await using engine = await startNativeEngine()
  const session = await openNativeSession(await writeEncoder('int8'))

  const rows: string[][] = []
  const targets: Target[] = []
  for (const shape of SHAPES) {
    const inputs = await corpus.inputs(shape, warmUps + nativeRounds)
    const { encoder, onnx, check } = await interleave(inputs, warmUps, {
      encoder: async ({ sentences }) => (await engine.encode(sentences)).milliseconds,
      onnx: ({ subwords }) => time(() => session(subwords)),
      check: async ({ text }) => (await engine.check(text)).cost.milliseconds,
    })
    const speed = onnx.median / encoder.median
    rows.push([shape.label, spread(encoder), spread(onnx), times(speed), spread(check)])
    if (shape === SENTENCE || shape === BATCH) {
      const what = `Native, ${shape.label.toLowerCase()}: speed against ONNX Runtime`
      targets.push(atLeast(what, speed, 1, times))
    }
  }
  const heads = ['', "Emend's encoder", 'ONNX Runtime int8', 'Speed ratio', "Emend's whole check"]
  return { title: 'Sentences, natively, on one thread', blocks: [table(heads, rows)], targets }
}
