// The worker, in Node.

import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { parentPort, Worker } from 'node:worker_threads'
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

const { receive, fail } = createService({
  read,
  send: (message, transfer) => parentPort?.postMessage(message, transfer),
  spawn(onMessage, onError) {
    const worker = new Worker(new URL(import.meta.url))
    worker.on('message', (message) => onMessage(message as never))
    worker.on('error', (error) => onError(error.message))
    return {
      send: (message, transfer) => worker.postMessage(message, transfer),
      terminate: () => void worker.terminate(),
    }
  },
})
parentPort?.on('message', receive)
process.on('uncaughtException', fail)
