import type { FromWorker, Sources, ToWorker } from '../protocol.js'
import type { Backend } from '../types.js'
import type { Read } from './download.js'
import { messageOf } from './errors.js'
import { watchGpuDevices } from './gpu-watch.js'
import { loadEngine } from './load.js'
import { Scheduler } from './scheduler.js'

interface Service {
  receive: (message: ToWorker) => void
  /** Reports that the engine is beyond use. */
  fail: (cause: unknown) => void
}

/** A worker's job: to load one engine, and to answer checks until that engine fails. */
export function createService(send: (message: FromWorker) => void, read: Read): Service {
  const scheduler = new Scheduler({ reply: send, fail })

  function fail(cause: unknown): void {
    send({ type: 'failure', message: messageOf(cause) })
  }

  async function load(backend: Backend, sources: Sources): Promise<void> {
    if (backend === 'webgpu') watchGpuDevices(fail)
    const engine = await loadEngine(backend, sources, read, (progress) => {
      send({ type: 'progress', progress })
    })
    send({ type: 'ready' })
    scheduler.start(engine)
  }

  function receive(message: ToWorker): void {
    switch (message.type) {
      case 'load':
        load(message.backend, message.sources).catch(fail)
        break
      case 'check':
        scheduler.add(message)
        break
      case 'abort':
        scheduler.abort(message.id)
    }
  }

  return { receive, fail }
}
