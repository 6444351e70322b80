// The worker that runs the translator on WebGPU. It takes one text at a time.

import start, { GpuTranslator } from '#translator'
import { download } from '../../engine/src/worker/download.js'
import { messageOf } from '../../engine/src/worker/errors.js'
import { watchGpuDevices } from '../../engine/src/worker/gpu-watch.js'
import type { Translated } from '../src/stretch.js'

let translator: GpuTranslator | undefined

async function load(): Promise<GpuTranslator> {
  if (!(await (navigator as Partial<WorkerNavigator>).gpu?.requestAdapter())) {
    throw new Error('It needs WebGPU, which this browser does not offer.')
  }
  watchGpuDevices(fail)
  const read = (name: string) => download(new URL(name, location.href))
  const [manifest, weights] = await Promise.all([
    read('translator.json'),
    read('translator.safetensors'),
    read('emend_bg.wasm').then((code) => start({ module_or_path: code })),
  ])
  return GpuTranslator.load(new TextDecoder().decode(manifest), weights)
}

async function translate(text: string): Promise<void> {
  translator ??= await load()
  postMessage({ stretches: await translator.correct(text) } satisfies Translated)
}

function fail(cause: unknown): void {
  postMessage({ failure: messageOf(cause) } satisfies Translated)
}

addEventListener('message', ({ data }: MessageEvent<string>) => void translate(data).catch(fail))
