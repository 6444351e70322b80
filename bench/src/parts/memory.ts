import { launch, load, textInput, wasmMemory } from '../chromium.js'
import { atMost, count, megabytes, type Part, table } from '../report.js'
import { readWritten } from '../written.js'

const STAGES = 5

export const memory: Part = async ({ memorySentences }) => {
  // The shortest, because each takes a place in the cache whatever its length.
  const written = (await readWritten()).sort((a, b) => a.length - b.length)
  const sentences = written.slice(0, memorySentences)
  if (sentences.length < memorySentences) throw new Error('There are too few sentences.')

  await using chromium = await launch()
  const page = await chromium.open()
  const check = await load(page, 'emend')

  const rows: string[][] = []
  let bytes = NaN
  const stage = memorySentences / STAGES
  for (let done = 0; done <= memorySentences; done += stage) {
    if (done > 0) await check(textInput(sentences.slice(done - stage, done).join('\n\n')))
    const wasm = await wasmMemory(page)
    const javaScript = await page.evaluate(() => bench.javaScriptBytes())
    bytes = wasm + javaScript
    rows.push([count(done), megabytes(wasm), megabytes(javaScript)])
  }
  const what = `Memory in Chromium after ${count(memorySentences)} sentences`
  return {
    title: `Memory in ${chromium.name}`,
    blocks: [table(['Sentences checked', 'Wasm memory', 'JavaScript'], rows)],
    targets: [atMost(what, bytes, 200e6, megabytes)],
  }
}
