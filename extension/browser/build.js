// Builds dist/chrome and dist/firefox: the unpacked extensions, with the engine and the model inside.

import { build } from 'esbuild'
import { cp, rm, writeFile } from 'node:fs/promises'
import { MANIFESTS } from './manifest.js'

for (const [browser, manifest] of Object.entries(MANIFESTS)) {
  const out = `../../dist/${browser}`
  const hasOffscreen = manifest.permissions.includes('offscreen')

  await rm(out, { recursive: true, force: true })
  await cp('public', out, {
    recursive: true,
    filter: (path) => hasOffscreen || !path.endsWith('offscreen.html'),
  })
  await cp('../../web/demo/public/theme.css', `${out}/theme.css`)
  await cp('../../web/engine/dist', `${out}/emend`, {
    recursive: true,
    filter: (path) => !path.endsWith('fields.js'),
  })
  await writeFile(`${out}/manifest.json`, `${JSON.stringify(manifest, null, 2)}\n`)

  /** @type {import('esbuild').BuildOptions} */
  const common = { outdir: out, bundle: true, target: 'es2023' }

  // A content script cannot be a module, so it gets `emend/fields` bundled in.
  await build({
    ...common,
    entryPoints: { content: 'src/content/main.ts' },
    format: 'iife',
    loader: { '.css': 'text' },
  })
  await build({
    ...common,
    entryPoints: {
      background: `src/background/${browser}.ts`,
      options: 'src/pages/options.ts',
      popup: 'src/pages/popup.ts',
      ...(hasOffscreen && { offscreen: 'src/engine/offscreen.ts' }),
    },
    format: 'esm',
    alias: { emend: './emend/index.js' },
    external: ['./emend/*'],
  })
}
