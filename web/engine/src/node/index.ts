// The package as Node imports it. Its types are those of the browser's entry point.

import { availableParallelism } from 'node:os'
import { pathToFileURL } from 'node:url'
import { Worker } from 'node:worker_threads'
import { createCheckerOn } from '../checker.js'
import type { Platform } from '../platform.js'
import type { Checker, CheckerOptions } from '../types.js'

const node: Platform = {
  resolve: (address) =>
    typeof address === 'string' && !/^(file|https?):/.test(address)
      ? pathToFileURL(address)
      : new URL(address),

  cores: availableParallelism,

  spawn(onMessage, onError) {
    // A worker would inherit the program's own flags, and refuses to start with some of them.
    const worker = new Worker(new URL('./node-worker.js', import.meta.url), { execArgv: [] })
    worker.on('message', onMessage)
    worker.on('error', (error) => onError(`The checker's worker failed: ${error.message}`))
    return {
      send: (message) => worker.postMessage(message),
      // An idle checker does not keep the program from ending.
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    }
  },
}

export function createChecker(options: CheckerOptions = {}): Promise<Checker> {
  return createCheckerOn(node, options)
}
