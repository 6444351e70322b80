// The language server's process. Its logic is in crates/lsp; this gives it files, time and messages.

import { writeFileSync } from 'atomically'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Host, initSync, Server } from '../wasm/emend.js'

const host: Host = {
  readModel: (name) => readFileSync(join(__dirname, 'model', name)),
  read: (uri) => (existsSync(new URL(uri)) ? readFileSync(new URL(uri)) : undefined),
  write: (uri, text) => writeFileSync(fileURLToPath(uri), text),
}

const [dictionary = ''] = process.argv.slice(2)
// Older versions of VS Code lack relaxed SIMD.
const relaxed = readFileSync(join(__dirname, 'server.wasm'))
initSync({
  module: WebAssembly.validate(relaxed)
    ? relaxed
    : readFileSync(join(__dirname, 'plain-server.wasm')),
})
const server = new Server(host, dictionary)
let timer: NodeJS.Timeout | undefined

process.on('disconnect', () => process.exit())
process.on('message', (message) => {
  server.receive(JSON.stringify(message, wellFormed))
  goOn()
})

function goOn(): void {
  for (const message of JSON.parse(server.takeMessages()) as object[]) {
    process.send?.({ jsonrpc: '2.0', ...message })
  }
  if (server.hasExited()) process.exit()
  clearTimeout(timer)
  const pause = server.pause()
  if (pause !== undefined) timer = setTimeout(work, pause)
}

function work(): void {
  server.work()
  // A timer that is set after the batch lets in the messages that came during it.
  goOn()
}

/** Rust has no half of a surrogate pair. U+FFFD is as long, so no position moves. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value
}
