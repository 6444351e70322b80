// The event page. It can start workers, so it holds the engine itself, and any message wakes it.

import { serveChecks } from '../engine/service.js'
import { runBackground } from './common.js'

/** Firefox stops an event page after 30 seconds without an event or a call to its API. */
const HEARTBEAT = 10_000

let heartbeat: ReturnType<typeof setInterval> | undefined

runBackground(() => Promise.resolve())
serveChecks({
  // Otherwise each pause for thought would end with the model loading again.
  onBusy: () => (heartbeat ??= setInterval(() => void chrome.runtime.getPlatformInfo(), HEARTBEAT)),
  onIdle() {
    clearInterval(heartbeat)
    heartbeat = undefined
  },
})
