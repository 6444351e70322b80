// What is timed in the browser. Each is imported only when it is loaded, which a cold start counts.

import type * as engine from 'emend'
import type { Input } from '../corpus.js'
import { encoderFile, openSession, type Precision, type Runtime } from '../onnx/session.js'

export type Contender = (input: Input) => Promise<unknown>

/** The little that is used of harper.js, whose own types are installed only with it. */
interface Harper {
  createBinaryModuleFromUrl(url: string): unknown
  LocalLinter: new (options: { binary: unknown }) => {
    lint(text: string, options: { language: 'plaintext' }): Promise<{ free(): void }[]>
  }
}

/** From the site, as it was built, and not into this bundle. */
export const served = <Module>(path: string) => import(path) as Promise<Module>

export async function createChecker(backend: engine.Backend): Promise<engine.Checker> {
  return (await served<typeof engine>('/index.js')).createChecker({ backend, threads: 1 })
}

async function emend(backend: engine.Backend): Promise<Contender> {
  const checker = await createChecker(backend)
  return ({ text }) => checker.check(text)
}

async function onnx(provider: 'wasm' | 'webgpu', precision: Precision): Promise<Contender> {
  const runtime = await served<Runtime>(`/onnxruntime-web/dist/ort.${provider}.bundle.min.mjs`)
  runtime.env.wasm.numThreads = 1
  const encode = await openSession(runtime, `/${encoderFile(precision)}`, provider)
  return ({ subwords }) => encode(subwords)
}

async function harper(): Promise<Contender> {
  const library = await served<Harper>('/harper.js/dist/index.js')
  const module = new URL('/harper.js/dist/harper_wasm_bg.wasm', location.href)
  const linter = new library.LocalLinter({ binary: library.createBinaryModuleFromUrl(module.href) })
  return async ({ text }) => {
    for (const lint of await linter.lint(text, { language: 'plaintext' })) lint.free()
  }
}

export const CONTENDERS = {
  emend: () => emend('cpu'),
  onnx: () => onnx('wasm', 'int8'),
  harper,
  emendOnGpu: () => emend('webgpu'),
  // In float, as ours is there.
  onnxOnGpu: () => onnx('webgpu', 'float'),
}

export type Name = keyof typeof CONTENDERS
