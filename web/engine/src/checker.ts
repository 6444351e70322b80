import { chooseBackend } from './backend.js'
import { EngineWorker } from './engine-worker.js'
import type { Platform } from './platform.js'
import type { Backend, Checker, CheckerOptions, CheckOptions, Suggestion } from './types.js'

export async function createCheckerOn(
  platform: Platform,
  options: CheckerOptions,
): Promise<Checker> {
  const wanted = options.backend ?? 'auto'
  const modelUrl = options.modelUrl === undefined ? undefined : platform.resolve(options.modelUrl)
  let backend = await chooseBackend(wanted)
  let worker = startWorker(backend)
  let created = false
  let disposed = false

  // A failed engine is replaced with its whole worker. Nothing less gives back its memory, or
  // gets rid of the promises that a panic leaves hanging.
  function startWorker(on: Backend): EngineWorker {
    return new EngineWorker(platform, on, modelUrl, {
      onProgress: options.onProgress,
      onReady() {
        if (backend === on) return
        backend = on
        if (created) options.onBackendChange?.(on)
      },
      onFailure() {
        if (wanted === 'auto' && on === 'webgpu') worker = startWorker('cpu')
      },
    })
  }

  /** Runs a task, and runs it again if the CPU took over meanwhile. */
  async function withFallback<T>(task: (worker: EngineWorker) => Promise<T>): Promise<T> {
    const first = worker
    try {
      return await task(first)
    } catch (error) {
      if (worker.backend === first.backend) throw error
      return task(worker)
    }
  }

  async function check(text: string, checkOptions: CheckOptions = {}): Promise<Suggestion[]> {
    const { signal, ...settings } = checkOptions
    if (disposed) throw disposedError()
    if (typeof text !== 'string') throw new TypeError('The text to check must be a string.')
    signal?.throwIfAborted()
    // With nothing to fall back on, a failed engine gets a new start when it is next needed.
    if (worker.stopped) worker = startWorker(worker.backend)
    return withFallback((current) => current.check(text, settings, signal))
  }

  await withFallback((current) => current.ready)
  created = true

  return {
    get backend() {
      return backend
    },
    check,
    dispose() {
      disposed = true
      worker.stop(disposedError())
    },
  }
}

function disposedError(): Error {
  return new Error('The checker has been disposed.')
}
