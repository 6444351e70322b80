// Builds the npm package. Its dist folder stands alone: the demo and the extension copy it whole.

import { build } from 'esbuild'
import { existsSync } from 'node:fs'
import { cp, rm } from 'node:fs/promises'

const MODEL = '../../models/en'

for (const input of ['wasm/cpu/emend.js', 'wasm/webgpu/emend.js', `${MODEL}/manifest.json`]) {
  if (!existsSync(input)) {
    throw new Error(`${input} is missing. \`cargo xtask demo\` builds everything in order.`)
  }
}

await rm('dist', { recursive: true, force: true })
await rm('types', { recursive: true, force: true })

await build({
  entryPoints: {
    index: 'src/index.ts',
    worker: 'src/worker/main.ts',
    fields: '../fields/src/index.ts',
  },
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  target: 'es2023',
  loader: { '.css': 'text' },
  plugins: [
    {
      // wasm-bindgen's scripts find their modules by their own address, so they stay unbundled.
      name: 'wasm-bindgen',
      setup(bundler) {
        bundler.onResolve({ filter: /^#wasm\// }, ({ path }) => ({
          path: path.replace('#', './'),
          external: true,
        }))
      },
    },
  ],
})

await cp('wasm', 'dist/wasm', { recursive: true, filter: (path) => !path.endsWith('.d.ts') })
await cp(MODEL, 'dist/model', {
  recursive: true,
  dereference: true,
  filter: (path) => !path.endsWith('.md'),
})
await cp('../../LICENSE', 'dist/licenses/emend.txt')
await cp('../../node_modules/@floating-ui/dom/LICENSE', 'dist/licenses/floating-ui.txt')
