import type { FromWorker, Settings, ToWorker } from './protocol.js'
import type { Backend, Progress, Suggestion } from './types.js'

interface Listeners {
  onProgress: ((progress: Progress) => void) | undefined
  onReady: () => void
  /** Called before anyone who waits for this worker learns of the failure. */
  onFailure: () => void
}

interface Waiter<T> {
  resolve: (value: T) => void
  reject: (reason: unknown) => void
}

/** One worker on one back end, from the caller's side. It takes checks while it is still loading. */
export class EngineWorker {
  readonly backend: Backend
  readonly ready: Promise<void>
  readonly #worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
  readonly #listeners: Listeners
  readonly #checks = new Map<number, Waiter<Suggestion[]>>()
  #loading: Waiter<void> | undefined
  #nextId = 0
  #stoppedBy: Error | undefined

  constructor(backend: Backend, modelUrl: string, listeners: Listeners) {
    this.backend = backend
    this.#listeners = listeners
    this.ready = new Promise((resolve, reject) => (this.#loading = { resolve, reject }))
    // Nobody has to wait for `ready`: the same failure rejects every check.
    this.ready.catch(() => undefined)

    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data)
    // Once the worker runs it reports its own errors, so this one means that it never did.
    this.#worker.onerror = () => this.#fail("The checker's worker script could not be loaded.")
    this.#send({ type: 'load', backend, modelUrl })
  }

  get stopped(): boolean {
    return this.#stoppedBy !== undefined
  }

  async check(text: string, settings: Settings, signal?: AbortSignal): Promise<Suggestion[]> {
    signal?.throwIfAborted()
    if (this.#stoppedBy) throw this.#stoppedBy

    const id = this.#nextId++
    const abort = () => {
      this.#send({ type: 'abort', id })
      this.#checks.get(id)?.reject(signal?.reason)
    }
    this.#send({ type: 'check', id, text, settings })
    signal?.addEventListener('abort', abort)
    try {
      return await new Promise((resolve, reject) => this.#checks.set(id, { resolve, reject }))
    } finally {
      this.#checks.delete(id)
      signal?.removeEventListener('abort', abort)
    }
  }

  /** Ends the worker, and rejects everything that waits for it. */
  stop(reason: Error): void {
    this.#stoppedBy ??= reason
    this.#worker.terminate()
    this.#loading?.reject(reason)
    for (const check of this.#checks.values()) check.reject(reason)
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message)
  }

  #receive(message: FromWorker): void {
    if (this.stopped) return
    switch (message.type) {
      case 'progress':
        this.#listeners.onProgress?.(message.progress)
        break
      case 'ready':
        this.#loading?.resolve()
        this.#listeners.onReady()
        break
      case 'answer':
        this.#checks.get(message.id)?.resolve(message.suggestions)
        break
      case 'refusal':
        this.#checks.get(message.id)?.reject(new Error(message.message))
        break
      case 'failure':
        this.#fail(message.message)
    }
  }

  #fail(message: string): void {
    if (this.stopped) return
    this.stop(new Error(message))
    this.#listeners.onFailure()
  }
}
