// One checker for all tabs. It loads for the first check, and is freed when checks stop coming.

import { type Backend, type Checker, createChecker } from 'emend'
import { CHECK_PORT, type CheckReply, type CheckRequest, failure } from '../protocol.js'

/** After this many milliseconds without a check, the model's memory is given back. */
const IDLE_LIMIT = 300_000

let current: { backend: CheckRequest['backend']; checker: Promise<Checker> } | undefined

export function serveChecks(host: { onBusy?: () => void; onIdle: () => void }): void {
  let openPorts = 0
  let idleTimer: ReturnType<typeof setTimeout> | undefined

  chrome.runtime.onConnect.addListener((port) => {
    if (port.name !== CHECK_PORT) return
    const connection = new AbortController()
    openPorts++
    clearTimeout(idleTimer)
    host.onBusy?.()

    port.onMessage.addListener((request: CheckRequest) => {
      void answer(request, connection.signal).then((reply) => {
        if (!connection.signal.aborted) port.postMessage(reply)
      })
    })
    port.onDisconnect.addListener(() => {
      connection.abort()
      if (--openPorts > 0) return
      idleTimer = setTimeout(() => {
        release()
        host.onIdle()
      }, IDLE_LIMIT)
    })
  })
}

async function answer(request: CheckRequest, signal: AbortSignal): Promise<CheckReply> {
  try {
    const checker = await checkerOn(request.backend)
    return { suggestions: await checker.check(request.text, { ...request.options, signal }) }
  } catch (error) {
    return failure(error)
  }
}

function checkerOn(backend: CheckRequest['backend']): Promise<Checker> {
  if (current?.backend === backend) return current.checker

  release()
  const checker = createChecker({ backend, onBackendChange: showBackend })
  current = { backend, checker }
  checker.then(
    (ready) => showBackend(ready.backend),
    () => {
      // The next check tries again.
      if (current?.checker === checker) current = undefined
    },
  )
  return checker
}

function release(): void {
  current?.checker.then(
    (checker) => checker.dispose(),
    () => undefined,
  )
  current = undefined
}

/** The title is what the browser's developer tools list this document as. */
function showBackend(backend: Backend): void {
  document.title = `Emend (${backend})`
}
