import type { Sources } from '../protocol.js'
import type { Backend, Progress } from '../types.js'
import type { Read } from './download.js'
import { messageOf } from './errors.js'
import type { Engine, WasmModule } from './wasm.js'

const MANIFEST = 'manifest.json'

/** Fetches one back end's module and the model, and makes an engine of them. */
export async function loadEngine(
  backend: Backend,
  sources: Sources,
  read: Read,
  onProgress: (progress: Progress) => void,
): Promise<Engine> {
  const locate = (name: string) => new URL(sources.modelFiles[name] ?? name, sources.modelFolder)
  const [wasm, manifest] = await Promise.all([
    read(new URL(sources.module)).then((code) => instantiate(backend, code)),
    read(locate(MANIFEST)),
  ])

  const listed = wasm.modelFiles(manifest)
  const total = listed.reduce((sum, file) => sum + file.bytes, 0)
  let loaded = 0
  function advance(bytes: number): void {
    loaded = Math.min(loaded + bytes, total)
    onProgress({ loaded, total })
  }
  advance(0)

  const files = new wasm.ModelFiles()
  files.add(MANIFEST, manifest)
  await Promise.all(
    listed.map(async ({ name }) => {
      files.add(name, await read(locate(name), advance))
    }),
  )
  // This holds each file to the size and the checksum in the manifest.
  return wasm.Engine.load(files)
}

async function instantiate(backend: Backend, code: Uint8Array): Promise<WasmModule> {
  try {
    const wasm: WasmModule =
      backend === 'webgpu'
        ? await import('#wasm/webgpu/emend.js')
        : await import('#wasm/cpu/emend.js')
    await wasm.default({ module_or_path: code })
    return wasm
  } catch (cause) {
    throw new Error(`Could not load the ${backend} module: ${messageOf(cause)}`, { cause })
  }
}
