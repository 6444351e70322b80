import { launch, load } from '../chromium.js'
import { Corpus } from '../corpus.js'
import { writeEncoder } from '../onnx/encoder.js'
import { atLeast, type Part, spread, table, type Target, times } from '../report.js'
import { interleave } from '../samples.js'
import { SENTENCE, SHAPES } from '../sizes.js'

export const browser: Part = async ({ warmUps, browserRounds }) => {
  await writeEncoder('int8')
  await using corpus = await Corpus.open()
  await using chromium = await launch()
  const page = await chromium.open()
  const contenders = {
    emend: await load(page, 'emend'),
    onnx: await load(page, 'onnx'),
    harper: await load(page, 'harper'),
  }

  const rows: string[][] = []
  const targets: Target[] = []
  for (const shape of SHAPES) {
    const inputs = await corpus.inputs(shape, warmUps + browserRounds)
    const { emend, onnx, harper } = await interleave(inputs, warmUps, contenders)
    const speed = onnx.median / emend.median
    rows.push([shape.label, spread(emend), spread(onnx), times(speed), spread(harper)])
    if (shape === SENTENCE) {
      const what = `Chromium, ${shape.label}: speed against onnxruntime-web`
      targets.push(atLeast(what, speed, 1.4, times))
    }
  }
  const heads = ['', "Emend's whole check", 'onnxruntime-web int8', 'Speed ratio', 'harper.js']
  const title = `Sentences in ${chromium.name}, on one thread`
  return { title, blocks: [table(heads, rows)], targets }
}
