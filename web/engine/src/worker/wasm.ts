// What the worker needs of the two builds of `crates/wasm`.

import type { Settings } from '../protocol.js'
import type { Suggestion } from '../types.js'

export interface WasmModule {
  default(options: { module_or_path: Uint8Array }): Promise<unknown>
  modelFiles(manifest: Uint8Array): { name: string; bytes: number }[]
  ModelFiles: new () => ModelFiles
  Engine: { load(files: ModelFiles): Promise<Engine> }
}

export interface ModelFiles {
  add(name: string, bytes: Uint8Array): void
}

export interface Engine {
  /** Throws on bad settings, and on a text that is over the limit. */
  start(text: string, settings: Settings): Check
}

export interface Check {
  /** Runs one small batch, and resolves to the suggestions after the last. */
  step(): Promise<Suggestion[] | undefined>
  free(): void
}
