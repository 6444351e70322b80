// The worker, in Node.

import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { parentPort } from 'node:worker_threads'
import { download, type Read } from '../worker/download.js'
import { messageOf } from '../worker/errors.js'
import { createService } from '../worker/service.js'

const read: Read = async (url, onChunk) => {
  if (url.protocol !== 'file:') return download(url, onChunk)
  try {
    const content = await readFile(url)
    onChunk?.(content.length)
    return content
  } catch (cause) {
    throw new Error(`Could not read ${fileURLToPath(url)}: ${messageOf(cause)}`, { cause })
  }
}

const { receive, fail } = createService((message) => parentPort?.postMessage(message), read)
parentPort?.on('message', receive)
process.on('uncaughtException', fail)
