import * as wasm from '#wasm/cpu/emend.js'
import type { Sources } from '../protocol.js'
import type { Progress } from '../types.js'
import type { Read } from './download.js'
import { messageOf } from './errors.js'

const MANIFEST = 'manifest.json'

interface Loaded {
  module: WebAssembly.Module
  engine: wasm.Engine
  /** The model's files by name, so that a GPU's helper need not fetch them again. */
  files: Map<string, Uint8Array>
}

/** Fetches the CPU module and the model, and makes an engine of them. */
export async function loadEngine(
  sources: Sources,
  read: Read,
  onProgress: (progress: Progress) => void,
): Promise<Loaded> {
  const locate = (name: string) => new URL(sources.modelFiles[name] ?? name, sources.modelFolder)
  const [module, manifest] = await Promise.all([loadModule(sources, read), read(locate(MANIFEST))])

  const listed = wasm.modelFiles(manifest)
  const total = listed.reduce((sum, file) => sum + file.bytes, 0)
  let loaded = 0
  function advance(bytes: number): void {
    loaded = Math.min(loaded + bytes, total)
    onProgress({ loaded, total })
  }
  advance(0)

  const files = new Map([[MANIFEST, manifest]])
  const copies = new wasm.ModelFiles(total)
  copies.add(MANIFEST, manifest)
  await Promise.all(
    listed.map(async ({ name }) => {
      const content = await read(locate(name), advance)
      copies.add(name, content, await checksum(content))
      files.set(name, content)
    }),
  )
  // This holds each file to the size and the checksum in the manifest.
  return { module, engine: new wasm.Engine(copies), files }
}

async function loadModule(sources: Sources, read: Read): Promise<WebAssembly.Module> {
  let code = await read(new URL(sources.cpuModule))
  if (!WebAssembly.validate(code)) code = await read(new URL(sources.plainCpuModule))
  try {
    const module = await WebAssembly.compile(code)
    await wasm.default({ module_or_path: module })
    return module
  } catch (cause) {
    throw new Error(`Could not load the cpu module: ${messageOf(cause)}`, { cause })
  }
}

async function checksum(content: BufferSource): Promise<string | undefined> {
  // An insecure page has no `subtle`.
  const digest = await (crypto as Partial<Crypto>).subtle?.digest('SHA-256', content)
  const hex = (byte: number) => byte.toString(16).padStart(2, '0')
  return digest && Array.from(new Uint8Array(digest), hex).join('')
}
