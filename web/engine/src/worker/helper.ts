import type { Assignment, Batch, FromHelper, ToHelper } from './helper-protocol.js'
import { buffersOf } from './helper-protocol.js'
import type { Child, Host } from './host.js'

/** A worker that runs the network's layers, from the side of the engine's worker. */
export class Helper {
  readonly ready: Promise<unknown>
  readonly #child: Child
  readonly #waiters: { resolve(hidden: Float32Array): void; reject(error: Error): void }[] = []
  #isReady = false
  #stoppedBy: Error | undefined

  constructor(host: Host, assignment: Assignment, onFailure?: (error: Error) => void) {
    const fail = (message: string) => {
      if (this.#stoppedBy) return
      const error = new Error(message)
      this.stop(error)
      onFailure?.(error)
    }
    this.#child = host.spawn((message: FromHelper) => {
      if (message.type === 'done') this.#waiters.shift()?.resolve(message.hidden)
      else fail(message.message)
    }, fail)
    const weights =
      assignment.type === 'help-on-cpu' ? assignment.layers : assignment.files.contents.values()
    this.ready = this.#ask(assignment, buffersOf(weights)).then(() => (this.#isReady = true))
    // Nobody has to wait for `ready`: a helper that fails to start never has room.
    this.ready.catch(() => undefined)
  }

  /** A second batch waits its turn, so that the helper works on while the engine is busy. */
  get hasRoom(): boolean {
    return this.#isReady && !this.#stoppedBy && this.#waiters.length < 2
  }

  forward({ values, lengths }: Batch): Promise<Float32Array> {
    return this.#ask({ type: 'forward', values, lengths }, buffersOf([values]))
  }

  stop(reason = new Error('The helper was stopped.')): void {
    this.#stoppedBy ??= reason
    this.#child.terminate()
    for (const waiter of this.#waiters.splice(0)) waiter.reject(reason)
  }

  async #ask(message: ToHelper, transfer: ArrayBuffer[]): Promise<Float32Array> {
    if (this.#stoppedBy) throw this.#stoppedBy
    this.#child.send(message, transfer)
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }))
  }
}
