import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { launch, wasmMemory } from '../chromium.js'
import { Corpus, type Input } from '../corpus.js'
import { writeEncoder } from '../onnx/encoder.js'
import { openNativeSession } from '../onnx/node.js'
import type { Name } from '../page/contenders.js'
import { MODEL, PACKAGE, PEERS, program } from '../paths.js'
import { run } from '../programs.js'
import { atMost, megabytes, milliseconds, type Part, spread, table, times } from '../report.js'
import { interleave } from '../samples.js'
import { SENTENCE } from '../sizes.js'
import { time } from '../stopwatch.js'

export const start: Part = async ({ startRounds }) => {
  const encoder = await writeEncoder('int8')
  await using corpus = await Corpus.open()
  // The first round brings every file into the system's cache.
  const inputs = await corpus.inputs(SENTENCE, 1 + startRounds)
  const native = await interleave(inputs, 1, {
    emend: ({ text }) => time(() => run(program('emend'), ['check', '--model', MODEL], text)),
    onnx: ({ subwords }) => time(async () => (await openNativeSession(encoder))(subwords)),
  })

  await using chromium = await launch()
  const bytes = new Map<Name, number>()
  const fromCold = (name: Name) => async (input: Input) => {
    await using page = await chromium.open()
    const taken = await page.evaluate((it) => bench.timeFromCold(it.name, it.input), {
      name,
      input,
    })
    bytes.set(name, await wasmMemory(page))
    return taken
  }
  const web = await interleave(inputs, 1, {
    emend: fromCold('emend'),
    onnx: fromCold('onnx'),
    harper: fromCold('harper'),
  })

  const modules = {
    emend: await largestCpuModule(),
    onnx: await sizeOf(PEERS, 'onnxruntime-web/dist/ort-wasm-simd-threaded.wasm'),
    harper: await sizeOf(PEERS, 'harper.js/dist/harper_wasm_bg.wasm'),
  }
  const names = ['emend', 'onnx', 'harper'] as const
  const rows = [
    ['Start to first result, natively', spread(native.emend), spread(native.onnx), ''],
    [`The same in ${chromium.name}`, ...names.map((name) => spread(web[name]))],
    ['Peak wasm memory there', ...names.map((name) => megabytes(bytes.get(name) ?? NaN))],
    ['The wasm module', ...names.map((name) => megabytes(modules[name]))],
  ]
  const ratio = web.emend.median / web.onnx.median
  return {
    title: 'Starting',
    blocks: [table(['', 'Emend', 'ONNX Runtime int8', 'harper.js'], rows)],
    targets: [
      atMost('Start to first result, natively', native.emend.median, 500, milliseconds),
      atMost('Start to first result in Chromium: time against onnxruntime-web', ratio, 1, times),
      atMost('The CPU wasm module', modules.emend, 3e6, megabytes),
    ],
  }
}

const sizeOf = async (folder: string, file: string) => (await stat(join(folder, file))).size

/** A browser downloads only the one that suits it. */
async function largestCpuModule(): Promise<number> {
  const files = await readdir(PACKAGE, { recursive: true })
  const modules = files.filter((file) => file.endsWith('.wasm') && !file.includes('webgpu'))
  return Math.max(...(await Promise.all(modules.map((file) => sizeOf(PACKAGE, file)))))
}
