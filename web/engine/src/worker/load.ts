import type { Backend, Progress } from '../types.js'
import { download } from './download.js'
import { messageOf } from './errors.js'
import type { Engine, WasmModule } from './wasm.js'

const MANIFEST = 'manifest.json'

/** Fetches one back end's module and the model, and makes an engine of them. */
export async function loadEngine(
  backend: Backend,
  modelUrl: string,
  onProgress: (progress: Progress) => void,
): Promise<Engine> {
  const [wasm, manifest] = await Promise.all([
    loadModule(backend),
    download(new URL(MANIFEST, modelUrl)),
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
      files.add(name, await download(new URL(name, modelUrl), advance))
    }),
  )
  // This holds each file to the size and the checksum in the manifest.
  return wasm.Engine.load(files)
}

async function loadModule(backend: Backend): Promise<WasmModule> {
  try {
    const wasm: WasmModule =
      backend === 'webgpu'
        ? await import('#wasm/webgpu/emend.js')
        : await import('#wasm/cpu/emend.js')
    await wasm.default()
    return wasm
  } catch (cause) {
    throw new Error(`Could not load the ${backend} module: ${messageOf(cause)}`, { cause })
  }
}
