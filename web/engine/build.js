// Builds the npm package. Its dist folder stands alone: the demo and the extension copy it whole.

import { build } from 'esbuild'
import { existsSync } from 'node:fs'
import { cp, readdir, rm } from 'node:fs/promises'

const MODEL = '../../models/en'

for (const input of ['wasm/cpu/emend.js', `${MODEL}/manifest.json`]) {
  if (!existsSync(input)) {
    throw new Error(`${input} is missing. \`cargo xtask build\` builds everything in order.`)
  }
}
const backends = ['cpu', 'webgpu'].filter((name) => existsSync(`wasm/${name}/emend.js`))
const modelFolder = (await readdir(MODEL)).filter((name) => !name.startsWith('.'))
const modelFiles = modelFolder.filter((name) => !name.endsWith('.md'))

/** @type {import('esbuild').Plugin} */
const modelFileList = {
  name: 'model-files',
  setup(bundler) {
    const entries = modelFiles.map(
      (name) => `'${name}': new URL('./model/${name}', import.meta.url).href`,
    )
    bundler.onResolve({ filter: /^#model-files$/ }, ({ path }) => ({ path, namespace: 'made' }))
    bundler.onLoad({ filter: /./, namespace: 'made' }, () => ({
      contents: `export function packagedModelFiles() { return {\n${entries.join(',\n')}\n} }`,
    }))
  },
}

await rm('dist', { recursive: true, force: true })
await rm('types', { recursive: true, force: true })

await build({
  entryPoints: {
    index: 'src/index.ts',
    worker: 'src/worker/main.ts',
    node: 'src/node/index.ts',
    'node-worker': 'src/node/worker.ts',
    fields: '../fields/src/index.ts',
  },
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  target: 'es2023',
  loader: { '.css': 'text' },
  // After `cargo xtask build --skip-webgpu`, that back end fails to load and the rest works.
  external: ['node:*', ...(backends.includes('webgpu') ? [] : ['#wasm/webgpu/*'])],
  plugins: [modelFileList],
})

for (const name of backends) {
  await cp(`wasm/${name}/emend_bg.wasm`, `dist/wasm/${name}/emend_bg.wasm`)
  await cp(`wasm/${name}/licenses.txt`, `dist/licenses/${name}-module.txt`)
}
await cp('wasm/cpu/plain.wasm', 'dist/wasm/cpu/plain.wasm')
// The model card goes along: it credits the data and the encoder.
for (const name of modelFolder) {
  await cp(`${MODEL}/${name}`, `dist/model/${name}`, { dereference: true })
}
await cp('../../LICENSE', 'dist/licenses/emend.txt')
await cp('../../node_modules/@floating-ui/dom/LICENSE', 'dist/licenses/floating-ui.txt')
