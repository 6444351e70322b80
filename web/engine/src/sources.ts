// Where the wasm modules and the model are.
//
// A bundler copies each file that `new URL('…', import.meta.url)` names, and rewrites the address.
// So every file is named in that form, and on this side, since bundlers differ in what they do
// inside a worker.

import { packagedModelFiles } from '#model-files'
import type { Sources } from './protocol.js'

// A folder is no file to copy, so its address must not have that form.
const scriptUrl = import.meta.url

export function findSources(modelUrl: URL | undefined): Sources {
  const folder = new URL(modelUrl ?? 'model/', scriptUrl)
  if (!folder.pathname.endsWith('/')) folder.pathname += '/'
  return {
    cpuModule: new URL('./wasm/cpu/emend_bg.wasm', import.meta.url).href,
    plainCpuModule: new URL('./wasm/cpu/plain.wasm', import.meta.url).href,
    gpuModule: new URL('./wasm/webgpu/emend_bg.wasm', import.meta.url).href,
    modelFolder: folder.href,
    modelFiles: modelUrl ? {} : packagedModelFiles(),
  }
}
