// Builds dist/web: static files that work from any path of any host.

import { build } from 'esbuild'
import { createHash } from 'node:crypto'
import { cp, readdir, readFile, rm } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'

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

const entries = await readdir(OUT, { recursive: true, withFileTypes: true })
const files = entries
  .filter((entry) => entry.isFile())
  .map((entry) => relative(OUT, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
  .sort()
const hash = createHash('sha256')
for (const file of files) hash.update(await readFile(join(OUT, file)))

await build({
  entryPoints: { 'service-worker': 'service-worker/main.ts' },
  outdir: OUT,
  bundle: true,
  target: 'es2023',
  define: { FILES: JSON.stringify(files), VERSION: JSON.stringify(hash.digest('hex')) },
})
