// The worker, in a browser.

import type { ToWorker } from '../protocol.js'
import { download } from './download.js'
import { createService } from './service.js'

const { receive, fail } = createService((message) => postMessage(message), download)

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => receive(data))

// A panic in asynchronous Rust never settles its promise. It only shows as an uncaught error.
addEventListener('error', (event) => {
  event.preventDefault()
  fail(event.error ?? event.message)
})
addEventListener('unhandledrejection', (event) => fail(event.reason))
