// The messages between the engine's worker and a helper, which only runs the network's layers.
// A helper answers each message once, in order.

/** A row of values for each subword, and how many rows each sentence has. */
export interface Batch {
  readonly values: Float32Array
  readonly lengths: Uint32Array
}

export type Assignment =
  | { type: 'help-on-cpu'; module: WebAssembly.Module; heads: number; layers: Uint32Array[] }
  | { type: 'help-on-gpu'; module: string; files: ModelFolder }

export type ToHelper = Assignment | ({ type: 'forward' } & Batch)

export type FromHelper =
  { type: 'done'; hidden: Float32Array } | { type: 'failure'; message: string }

export function buffersOf(arrays: Iterable<ArrayBufferView>): ArrayBuffer[] {
  return Array.from(arrays, ({ buffer }) => buffer as ArrayBuffer)
}

export interface ModelFolder {
  manifest: Uint8Array
  /** Of each file that the manifest lists, by name. */
  contents: Map<string, Uint8Array>
}
