import type { Platform, Thread } from './platform.js'
import type { FromWorker, Plan, Settings } from './protocol.js'
import type { Backend, Progress, Suggestion } from './types.js'

interface Listeners {
  onProgress: ((progress: Progress) => void) | undefined
  onReady: (backend: Backend) => void
}

interface Waiter<T> {
  resolve: (value: T) => void
  reject: (reason: unknown) => void
}

/** The worker that holds the engine, from the caller's side. It takes checks while it loads. */
export class EngineWorker {
  readonly ready: Promise<void>
  readonly #thread: Thread
  readonly #listeners: Listeners
  readonly #checks = new Map<number, Waiter<Suggestion[]>>()
  #loading: Waiter<void> | undefined
  #nextId = 0
  #stoppedBy: Error | undefined

  constructor(platform: Platform, plan: Plan, listeners: Listeners) {
    this.#listeners = listeners
    this.ready = new Promise((resolve, reject) => (this.#loading = { resolve, reject }))
    // Nobody has to wait for `ready`: the same failure rejects every check.
    this.ready.catch(() => undefined)

    this.#thread = platform.spawn(
      (message) => this.#receive(message),
      (reason) => this.#fail(reason),
    )
    this.#thread.send({ type: 'load', ...plan })
  }

  get stopped(): boolean {
    return this.#stoppedBy !== undefined
  }

  async check(text: string, settings: Settings, signal?: AbortSignal): Promise<Suggestion[]> {
    signal?.throwIfAborted()
    if (this.#stoppedBy) throw this.#stoppedBy

    const id = this.#nextId++
    const abort = () => {
      this.#thread.send({ type: 'abort', id })
      this.#checks.get(id)?.reject(signal?.reason)
    }
    this.#thread.send({ type: 'check', id, text, settings })
    this.#thread.setBusy?.(true)
    signal?.addEventListener('abort', abort)
    try {
      return await new Promise((resolve, reject) => this.#checks.set(id, { resolve, reject }))
    } finally {
      this.#checks.delete(id)
      this.#restIfIdle()
      signal?.removeEventListener('abort', abort)
    }
  }

  /** Ends the worker, and rejects everything that waits for it. */
  stop(reason: Error): void {
    this.#stoppedBy ??= reason
    this.#thread.terminate()
    this.#loading?.reject(reason)
    for (const check of this.#checks.values()) check.reject(reason)
  }

  #restIfIdle(): void {
    this.#thread.setBusy?.(this.#checks.size > 0)
  }

  #receive(message: FromWorker): void {
    if (this.stopped) return
    switch (message.type) {
      case 'progress':
        this.#listeners.onProgress?.(message.progress)
        break
      case 'ready':
        this.#loading?.resolve()
        this.#restIfIdle()
        this.#listeners.onReady(message.backend)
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
    if (!this.stopped) this.stop(new Error(message))
  }
}
