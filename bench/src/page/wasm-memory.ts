// Runs first in the page and in the worker, and keeps hold of each wasm module's memory. Chromium's
// own measure leaves out one that is not shared, and no contender shows its own.

const memories = new Set<WebAssembly.Memory>()

type Instantiated = WebAssembly.Instance | WebAssembly.WebAssemblyInstantiatedSource

for (const name of ['instantiate', 'instantiateStreaming'] as const) {
  const original = WebAssembly[name] as (code: unknown, imports: unknown) => Promise<Instantiated>
  async function watched(code: unknown, imports: WebAssembly.Imports = {}): Promise<Instantiated> {
    const result = await original(code, imports)
    const { exports } = 'instance' in result ? result.instance : result
    for (const values of [exports, ...Object.values(imports)]) {
      for (const value of Object.values(values)) {
        if (value instanceof WebAssembly.Memory) memories.add(value)
      }
    }
    return result
  }
  Object.assign(WebAssembly, { [name]: watched })
}

declare global {
  /** A module's memory never shrinks, so this is also the peak. */
  const wasmBytes: () => number
}

Object.assign(globalThis, {
  wasmBytes: () => [...memories].reduce((sum, { buffer }) => sum + buffer.byteLength, 0),
})

export {}
