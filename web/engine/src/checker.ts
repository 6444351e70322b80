import { chooseBackend } from './backend.js'
import { EngineWorker } from './engine-worker.js'
import type { Platform } from './platform.js'
import { findSources } from './sources.js'
import type { Backend, Checker, CheckerOptions, CheckOptions, Suggestion } from './types.js'

/** Each further thread holds its own copy of the layers while it works. */
const MOST_DEFAULT_THREADS = 4

export async function createCheckerOn(
  platform: Platform,
  options: CheckerOptions,
): Promise<Checker> {
  const { threads = Math.min(platform.cores(), MOST_DEFAULT_THREADS) } = options
  if (!Number.isInteger(threads) || threads < 1) {
    throw new TypeError('The number of threads must be a whole number, from 1 up.')
  }
  const modelUrl = options.modelUrl === undefined ? undefined : platform.resolve(options.modelUrl)
  const plan = {
    backend: await chooseBackend(options.backend ?? 'auto'),
    threads: Math.min(threads, platform.cores()),
    sources: findSources(modelUrl),
  }
  let backend: Backend = 'cpu'
  let created = false
  let disposed = false
  let worker = startWorker()

  function startWorker(): EngineWorker {
    return new EngineWorker(platform, plan, {
      onProgress: options.onProgress,
      onReady(on) {
        if (backend === on) return
        backend = on
        if (created) options.onBackendChange?.(on)
      },
    })
  }

  async function check(text: string, checkOptions: CheckOptions = {}): Promise<Suggestion[]> {
    const { signal, ...settings } = checkOptions
    if (disposed) throw disposedError()
    if (typeof text !== 'string') throw new TypeError('The text to check must be a string.')
    signal?.throwIfAborted()
    // A failed engine is replaced with its whole worker. Nothing less gives back its memory.
    if (worker.stopped) worker = startWorker()
    return worker.check(text, settings, signal)
  }

  await worker.ready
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
