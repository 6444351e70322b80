// Builds dist/chrome: the unpacked extension, with the engine and the model inside.

import { build } from 'esbuild'
import { cp, rm } from 'node:fs/promises'

const OUT = '../../dist/chrome'

/** @type {import('esbuild').BuildOptions} */
const common = { outdir: OUT, bundle: true, target: 'es2023' }

await rm(OUT, { recursive: true, force: true })
await cp('public', OUT, { recursive: true })
await cp('../../web/engine/dist', `${OUT}/emend`, {
  recursive: true,
  filter: (path) => !path.endsWith('fields.js'),
})

// A content script cannot be a module, so it gets `emend/fields` bundled in.
await build({
  ...common,
  entryPoints: ['src/content.ts', 'src/background.ts'],
  format: 'iife',
  loader: { '.css': 'text' },
})
await build({
  ...common,
  entryPoints: ['src/offscreen.ts'],
  format: 'esm',
  alias: { emend: './emend/index.js' },
  external: ['./emend/*'],
})
