// The benchmark's page. Times are taken in here, so that driving the browser is not counted.

import './wasm-memory.js'
import type { Input } from '../corpus.js'
import { time } from '../stopwatch.js'
import { type Contender, CONTENDERS, type Name } from './contenders.js'
import { openEditor } from './editor.js'

const loaded = new Map<Name, Contender>()

const api = {
  async load(name: Name): Promise<void> {
    loaded.set(name, await CONTENDERS[name]())
  },

  time(name: Name, input: Input): Promise<number> {
    const contender = loaded.get(name)
    if (!contender) throw new Error(`${name} is not loaded.`)
    return time(() => contender(input))
  },

  timeFromCold: (name: Name, input: Input) =>
    time(() => api.load(name).then(() => api.time(name, input))),

  /** Of the page and its workers. */
  javaScriptBytes: async () => (await performance.measureUserAgentSpecificMemory()).bytes,

  openEditor,
}

declare global {
  const bench: typeof api

  interface Performance {
    measureUserAgentSpecificMemory(): Promise<{ bytes: number }>
  }
}

Object.assign(globalThis, { bench: api })
