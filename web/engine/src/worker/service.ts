import type { FromWorker, Plan, ToWorker } from '../protocol.js'
import { Crew } from './crew.js'
import { messageOf } from './errors.js'
import type { ToHelper } from './helper-protocol.js'
import { Helper } from './helper.js'
import { createHelping } from './helping.js'
import type { Host } from './host.js'
import { loadEngine } from './load.js'
import { gpuWins } from './race.js'
import { Scheduler } from './scheduler.js'
import { SharedCheck } from './shared-check.js'

interface Service {
  receive: (message: ToWorker | ToHelper) => void
  /** Reports that this worker is beyond use. */
  fail: (cause: unknown) => void
}

/** A worker's job: to load one engine and answer checks with it, or to help a worker that does. */
export function createService(host: Host): Service {
  const send = (message: FromWorker) => host.send(message)
  const fail = (cause: unknown) => send({ type: 'failure', message: messageOf(cause) })
  const scheduler = new Scheduler({ reply: send, fail })
  const help = createHelping(host, fail)

  async function load({ backend, threads, sources }: Plan): Promise<void> {
    const loaded = await loadEngine(sources, host.read, (progress) => {
      send({ type: 'progress', progress })
    })
    const { engine } = loaded
    const crew = new Crew(host, loaded.module, engine.encoder(), threads)

    // The engine and its cache stay the same, so no change of back end alters what is shown.
    function use(gpu: Helper | undefined): void {
      crew.gpu = gpu
      send({ type: 'ready', backend: gpu ? 'webgpu' : 'cpu' })
    }
    function open(gpu: Helper | undefined): void {
      use(gpu)
      scheduler.start({ start: (...request) => new SharedCheck(engine.start(...request), crew) })
    }

    if (backend !== 'webgpu') open(undefined)
    if (backend === 'cpu') return
    const assignment = {
      type: 'help-on-gpu',
      module: sources.gpuModule,
      files: loaded.files,
    } as const
    const gpu = new Helper(host, assignment, backend === 'auto' ? () => use(undefined) : fail)
    if (backend === 'webgpu') open(await gpu.ready.then(() => gpu))
    else if (await isFaster(gpu, crew, engine.width)) use(gpu)
    else gpu.stop()
  }

  function receive(message: ToWorker | ToHelper): void {
    switch (message.type) {
      case 'load':
        load(message).catch(fail)
        break
      case 'check':
        scheduler.add(message)
        break
      case 'abort':
        scheduler.abort(message.id)
        break
      default:
        help(message)
    }
  }

  return { receive, fail }
}

async function isFaster(gpu: Helper, crew: Crew, width: number): Promise<boolean> {
  try {
    await gpu.ready
    return await gpuWins(gpu.forward.bind(gpu), crew.forwardHere.bind(crew), width)
  } catch {
    return false
  }
}
