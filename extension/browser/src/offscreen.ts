// The offscreen document: one checker for all tabs.

import { type Backend, type Checker, createChecker } from 'emend'
import { CHECK_PORT, type CheckReply, type CheckRequest, errorReply } from './protocol.js'
import type { Settings } from './settings.js'

let current: { backend: Settings['backend']; checker: Promise<Checker> } | undefined

function checkerFor({ backend }: Settings): Promise<Checker> {
  if (current?.backend === backend) return current.checker

  current?.checker.then(
    (previous) => previous.dispose(),
    () => undefined,
  )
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

/** The title is what the browser's developer tools list this document as. */
function showBackend(backend: Backend): void {
  document.title = `Emend (${backend})`
}

async function answer({ text, settings }: CheckRequest, signal: AbortSignal): Promise<CheckReply> {
  try {
    const checker = await checkerFor(settings)
    return { suggestions: await checker.check(text, { signal }) }
  } catch (error) {
    return errorReply(error)
  }
}

chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== CHECK_PORT) return
  const connection = new AbortController()
  port.onDisconnect.addListener(() => connection.abort())
  port.onMessage.addListener((request: CheckRequest) => {
    void answer(request, connection.signal).then((reply) => {
      if (!connection.signal.aborted) port.postMessage(reply)
    })
  })
})
