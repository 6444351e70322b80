import type { CheckReply, CheckRequest, Settings } from '../protocol.js'
import type { Suggestion } from '../types.js'
import { isTrap, messageOf } from './errors.js'

export interface Engine {
  /** Throws on bad settings, and on a text that is over the limit. */
  start(text: string, settings: Settings): Check
}

export interface Check {
  /** Does a little work, and resolves to the suggestions after the last of it. */
  step(): Promise<Suggestion[] | undefined>
  free(): void
}

interface Outlets {
  reply: (message: CheckReply) => void
  /** The engine is beyond use. Nothing is called after this. */
  fail: (cause: unknown) => void
}

interface Job {
  request: CheckRequest
  check?: Check
  aborted: boolean
}

/**
 * Shares one engine among checks. They take turns, a batch each, so a short check never waits for
 * the end of a long one.
 */
export class Scheduler {
  readonly #outlets: Outlets
  /** The job at the front has the turn. */
  readonly #jobs: Job[] = []
  #engine: Engine | undefined
  #running = false

  constructor(outlets: Outlets) {
    this.#outlets = outlets
  }

  /** Checks that were added earlier have waited for this. */
  start(engine: Engine): void {
    this.#engine = engine
    this.#wake()
  }

  add(request: CheckRequest): void {
    this.#jobs.push({ request, aborted: false })
    this.#wake()
  }

  abort(id: number): void {
    const job = this.#jobs.find(({ request }) => request.id === id)
    if (job) job.aborted = true
  }

  #wake(): void {
    if (this.#engine && !this.#running) this.#run(this.#engine).catch(this.#outlets.fail)
  }

  async #run(engine: Engine): Promise<void> {
    this.#running = true
    for (let job = this.#jobs[0]; job; job = this.#jobs[0]) {
      const finished = job.aborted || (await this.#takeTurn(engine, job))
      if (finished) job.check?.free()
      await yieldToMessages()
      this.#jobs.shift()
      if (!finished) this.#jobs.push(job)
    }
    this.#running = false
  }

  /** Resolves to whether the job is finished. */
  async #takeTurn(engine: Engine, job: Job): Promise<boolean> {
    const { id, text, settings } = job.request
    try {
      job.check ??= engine.start(text, settings)
    } catch (error) {
      if (isTrap(error)) throw error
      this.#outlets.reply({ type: 'refusal', id, message: messageOf(error) })
      return true
    }
    const suggestions = await job.check.step()
    if (suggestions) this.#outlets.reply({ type: 'answer', id, suggestions })
    return suggestions !== undefined
  }
}

/** Lets waiting messages in. A promise alone would not, and nested timers wait 4 ms each. */
function yieldToMessages(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => {
      port1.close()
      resolve()
    }
    port2.postMessage(null)
  })
}
