import type * as wasm from '#wasm/cpu/emend.js'
import type { Suggestion } from '../types.js'
import type { Crew } from './crew.js'
import type { Check } from './scheduler.js'

/** On the CPU, few enough subwords that a stale check is soon dropped. A GPU wants more. */
const CPU_BATCH = 128
const GPU_BATCH = 512

/** A check that needs more steps than this is worth starting threads for. */
const STEPS_ALONE = 4

/** A check whose batches are shared among a crew. */
export class SharedCheck implements Check {
  readonly #check: wasm.Check
  readonly #crew: Crew
  /** What helpers have given back. One that failed gives no hidden states. */
  readonly #returned: { request: wasm.Request; hidden: Float32Array | undefined }[] = []
  #steps = 0
  #isFreed = false

  constructor(check: wasm.Check, crew: Crew) {
    this.#check = check
    this.#crew = crew
  }

  async step(): Promise<Suggestion[] | undefined> {
    const [check, crew] = [this.#check, this.#crew]
    for (const { request, hidden } of this.#returned.splice(0)) {
      check.supply(request, hidden ?? crew.forwardHere(request))
    }
    const own = crew.gpu ? undefined : check.request(CPU_BATCH)
    this.#delegate()
    if (own) check.supply(own, crew.forwardHere(own))

    const suggestions = check.finish() as Suggestion[] | undefined
    if (++this.#steps > STEPS_ALONE && !suggestions) crew.callThreads()
    if (!own && !suggestions) await crew.anyBack()
    return suggestions
  }

  free(): void {
    this.#isFreed = true
    for (const { request } of this.#returned) request.free()
    this.#check.free()
  }

  #delegate(): void {
    for (let helper; (helper = this.#crew.findRoom());) {
      const request = this.#check.request(this.#crew.gpu ? GPU_BATCH : CPU_BATCH)
      if (!request) return
      this.#crew.delegate(helper, request, (hidden) => {
        if (this.#isFreed) request.free()
        else this.#returned.push({ request, hidden })
      })
    }
  }
}
