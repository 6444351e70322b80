// Builds dist/web: static files that work from any path of any host.

import { build } from 'esbuild'
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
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

// Last, which keeps it out of the offline copy: few visitors ask for it, and it is large.
// After `cargo xtask build --skip-webgpu` the page says that it could not be loaded.
if (existsSync('wasm/emend.js')) {
  const folder = `${OUT}/translator`
  await cp('../../models/translator', folder, { recursive: true })
  for (const name of ['emend_bg.wasm', 'licenses.txt'])
    await cp(`wasm/${name}`, `${folder}/${name}`)
  await build({
    entryPoints: ['translator/main.ts'],
    outdir: folder,
    bundle: true,
    format: 'esm',
    target: 'es2023',
  })
}
