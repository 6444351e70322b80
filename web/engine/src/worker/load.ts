import * as wasm from '#wasm/cpu/emend.js'
import type { Sources } from '../protocol.js'
import type { Progress } from '../types.js'
import type { Read } from './download.js'
import { messageOf } from './errors.js'
import type { ModelFolder } from './helper-protocol.js'

const MANIFEST = 'manifest.json'

/** A message to the page for every chunk would slow the download. */
const PROGRESS_STEPS = 50

interface Loaded {
  module: WebAssembly.Module
  engine: wasm.Engine
  /** So that a GPU's helper need not fetch them again. */
  files: ModelFolder
}

/** Fetches the CPU module and the model, and makes an engine of them. */
export async function loadEngine(
  sources: Sources,
  read: Read,
  onProgress: (progress: Progress) => void,
): Promise<Loaded> {
  const locate = (name: string) => new URL(sources.modelFiles[name] ?? name, sources.modelFolder)
  const [module, manifest] = await Promise.all([loadModule(sources, read), read(locate(MANIFEST))])

  const model = new wasm.ModelFiles(manifest)
  // The small files are the slow ones to parse, which can happen while the large ones arrive.
  const listed = model.listed().sort((a, b) => a.bytes - b.bytes)
  const total = listed.reduce((sum, file) => sum + file.bytes, 0)
  let loaded = 0
  const step = () => Math.floor((PROGRESS_STEPS * loaded) / total)
  function advance(bytes: number): void {
    const before = step()
    loaded = Math.min(loaded + bytes, total)
    if (step() > before) onProgress({ loaded, total })
  }
  onProgress({ loaded, total })

  const contents = new Map<string, Uint8Array>()
  await Promise.all(
    listed.map(async ({ name }) => {
      const content = await read(locate(name), advance)
      model.add(name, content, await checksum(content))
      contents.set(name, content)
    }),
  )
  return { module, engine: new wasm.Engine(model), files: { manifest, contents } }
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
