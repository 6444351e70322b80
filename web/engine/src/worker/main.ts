// The worker: loads one engine, and answers checks until that engine fails.

import type { FromWorker, ToWorker } from '../protocol.js'
import type { Backend } from '../types.js'
import { messageOf } from './errors.js'
import { watchGpuDevices } from './gpu-watch.js'
import { loadEngine } from './load.js'
import { Scheduler } from './scheduler.js'

const scheduler = new Scheduler({ reply: send, fail })

function send(message: FromWorker): void {
  postMessage(message)
}

function fail(cause: unknown): void {
  send({ type: 'failure', message: messageOf(cause) })
}

async function load(backend: Backend, modelUrl: string): Promise<void> {
  if (backend === 'webgpu') watchGpuDevices(fail)
  const engine = await loadEngine(backend, modelUrl, (progress) => {
    send({ type: 'progress', progress })
  })
  send({ type: 'ready' })
  scheduler.start(engine)
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  switch (data.type) {
    case 'load':
      load(data.backend, data.modelUrl).catch(fail)
      break
    case 'check':
      scheduler.add(data)
      break
    case 'abort':
      scheduler.abort(data.id)
  }
})

// A panic in asynchronous Rust never settles its promise. It only shows as an uncaught error.
addEventListener('error', (event) => {
  event.preventDefault()
  fail(event.error ?? event.message)
})
addEventListener('unhandledrejection', (event) => fail(event.reason))
