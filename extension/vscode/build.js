// Builds the extension's dist folder: both scripts, the language server as wasm, and the model.

import { build } from 'esbuild'
import { existsSync } from 'node:fs'
import { cp, readdir, rm } from 'node:fs/promises'
import { basename } from 'node:path'

const MODULE = 'wasm/emend_bg.wasm'
if (!existsSync(MODULE)) {
  throw new Error(`${MODULE} is missing. \`cargo xtask build\` builds everything in order.`)
}

await rm('dist', { recursive: true, force: true })
const { metafile } = await build({
  entryPoints: ['src/extension.ts', 'src/server.ts'],
  outdir: 'dist',
  // VS Code loads an extension with `require`.
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  bundle: true,
  metafile: true,
  external: ['vscode'],
})

await cp(MODULE, 'dist/server.wasm')
await cp('wasm/plain.wasm', 'dist/plain-server.wasm')
await cp('../../models/en', 'dist/model', { recursive: true, dereference: true })
await cp('../browser/public/icons/128.png', 'dist/icon.png')
await cp('wasm/licenses.txt', 'dist/licenses/crates.txt')
await cp('../../LICENSE', 'dist/licenses/emend.txt')

// The licence of each npm package that went into the scripts.
const PACKAGE = /^.*node_modules\/(@[^/]+\/)?[^/]+/
const folders = new Set(
  Object.keys(metafile.inputs).flatMap((file) => PACKAGE.exec(file)?.[0] ?? []),
)
for (const folder of folders) {
  const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name))
  if (!licence) throw new Error(`${folder} has no licence file.`)
  await cp(`${folder}/${licence}`, `dist/licenses/${basename(folder)}.txt`)
}
