// Builds dist/web: static files that work from any path of any host.

import { build } from 'esbuild'
import { cp, rm } from 'node:fs/promises'

const OUT = '../../dist/web'

await rm(OUT, { recursive: true, force: true })
await cp('public', OUT, { recursive: true })
await cp('../engine/dist', `${OUT}/emend`, { recursive: true })
await build({
  entryPoints: ['src/main.ts'],
  outdir: OUT,
  bundle: true,
  format: 'esm',
  target: 'es2023',
  // The page uses the package as it is published, so the browser tests do too.
  alias: { emend: './emend/index.js', 'emend/fields': './emend/fields.js' },
  external: ['./emend/*'],
})
