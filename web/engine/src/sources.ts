// Where the wasm modules and the model are.
//
// A bundler copies each file that `new URL('…', import.meta.url)` names, and rewrites the address.
// So every file is named in that form, and on this side, since bundlers differ in what they do
// inside a worker.

import { packagedModelFiles } from '#model-files'
import type { Sources } from './protocol.js'
import type { Backend } from './types.js'

// A folder is no file to copy, so its address must not have that form.
const scriptUrl = import.meta.url

export function findSources(backend: Backend, modelUrl: URL | undefined): Sources {
  const module =
    backend === 'webgpu'
      ? new URL('./wasm/webgpu/emend_bg.wasm', import.meta.url)
      : new URL('./wasm/cpu/emend_bg.wasm', import.meta.url)
  const folder = new URL(modelUrl ?? 'model/', scriptUrl)
  if (!folder.pathname.endsWith('/')) folder.pathname += '/'
  return {
    module: module.href,
    modelFolder: folder.href,
    modelFiles: modelUrl ? {} : packagedModelFiles(),
  }
}
