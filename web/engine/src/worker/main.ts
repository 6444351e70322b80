// The worker, in a browser.

import { download } from './download.js'
import { createService } from './service.js'

const { receive, fail } = createService({
  read: download,
  send: (message, transfer = []) => postMessage(message, { transfer }),
  spawn(onMessage, onError) {
    // A bundler may have renamed this script, and would not follow it into itself.
    const worker = new Worker(location.href, { type: 'module' })
    worker.onmessage = ({ data }) => onMessage(data as never)
    worker.onerror = (event) => {
      event.preventDefault()
      onError('A helper could not be started.')
    }
    return {
      send: (message, transfer) => worker.postMessage(message, transfer),
      terminate: () => worker.terminate(),
    }
  },
})

addEventListener('message', ({ data }: MessageEvent<Parameters<typeof receive>[0]>) =>
  receive(data),
)

// A panic in asynchronous Rust never settles its promise. It only shows as an uncaught error.
addEventListener('error', (event) => {
  event.preventDefault()
  fail(event.error ?? event.message)
})
addEventListener('unhandledrejection', (event) => fail(event.reason))
