import type { Encoder } from '#wasm/cpu/emend.js'
import type { Batch } from './helper-protocol.js'
import { Helper } from './helper.js'
import type { Host } from './host.js'

/** Threads end after this long without a batch, which gives their memory back. */
const IDLE_MS = 500

/** The encoders that an engine can use: its own, and either a GPU's or those of other threads. */
export class Crew {
  /** While there is one, it gets every batch. */
  gpu: Helper | undefined
  readonly #own: Encoder
  readonly #hire: () => Helper[]
  readonly #away = new Set<Promise<unknown>>()
  #threads: Helper[] | undefined
  #idleTimer: ReturnType<typeof setTimeout> | undefined

  constructor(host: Host, module: WebAssembly.Module, own: Encoder, threads: number) {
    this.#own = own
    // Threads that shared memory would need a cross-origin isolated page. Copies work anywhere.
    const heads = own.attentionHeads
    this.#hire = () =>
      Array.from(
        { length: threads - 1 },
        () => new Helper(host, { type: 'help-on-cpu', module, heads, layers: own.layers }),
      )
  }

  forwardHere({ values, lengths }: Batch): Float32Array {
    return this.#own.forward(values, lengths)
  }

  /** Starts the other threads, or keeps them from ending. */
  callThreads(): void {
    if (!this.gpu) this.#threads ??= this.#hire()
    clearTimeout(this.#idleTimer)
    this.#idleTimer = setTimeout(() => {
      if (this.#away.size > 0) this.callThreads()
      else this.#dismissThreads()
    }, IDLE_MS)
  }

  #dismissThreads(): void {
    for (const thread of this.#threads ?? []) thread.stop()
    this.#threads = undefined
  }

  findRoom(): Helper | undefined {
    return (this.gpu ? [this.gpu] : this.#threads)?.find((helper) => helper.hasRoom)
  }

  /** Gives `take` the hidden states, or nothing if the helper has failed. */
  delegate(helper: Helper, batch: Batch, take: (hidden?: Float32Array) => void): void {
    const away = helper.forward(batch).then(take, () => take())
    this.#away.add(away)
    void away.finally(() => this.#away.delete(away))
  }

  /** Resolves when one of the batches that are away is back. */
  async anyBack(): Promise<void> {
    if (this.#away.size > 0) await Promise.race(this.#away)
  }
}
