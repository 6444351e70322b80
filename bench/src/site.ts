import { build } from 'esbuild'
import { once } from 'node:events'
import { readFile, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import sirv from 'sirv'
import { GENERATED, PACKAGE, PEERS } from './paths.js'

const PAGE = '<!doctype html><title>Benchmark</title><script type="module" src="page.js"></script>'

/** Only an isolated page has a fine clock, and may measure its memory. */
const ISOLATION = new Map([
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Embedder-Policy', 'require-corp'],
])

/** Serves the benchmark's page, the built npm package and the peers, all from the root. */
export async function serve(): Promise<Disposable & { url: string }> {
  await writeOwnFiles()
  const own = sirv(GENERATED, { dev: true })
  const emend = sirv(PACKAGE, { dev: true })
  const peers = sirv(PEERS, { dev: true })
  const server = createServer((request, response) => {
    for (const [name, value] of ISOLATION) response.setHeader(name, value)
    own(request, response, () => emend(request, response, () => peers(request, response)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    [Symbol.dispose]() {
      server.close()
      server.closeAllConnections()
    },
  }
}

async function writeOwnFiles(): Promise<void> {
  const bundle = (source: string, output: string, footer = '') =>
    build({
      entryPoints: [join(import.meta.dirname, 'page', source)],
      outfile: join(GENERATED, output),
      bundle: true,
      format: 'iife',
      footer: { js: footer },
    })
  await bundle('main.ts', 'page.js')
  // It is served in place of the package's worker, which follows in it unchanged.
  await bundle('wasm-memory.ts', 'worker.js', await readFile(join(PACKAGE, 'worker.js'), 'utf8'))
  await writeFile(join(GENERATED, 'index.html'), PAGE)
}
