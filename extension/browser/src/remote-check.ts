import type { CheckOptions, Suggestion } from 'emend'
import { askBackground, CHECK_PORT, type CheckReply, type CheckRequest } from './protocol.js'
import type { Settings } from './settings.js'

/** The first often finds no engine, and the browser may stop one at any moment. */
const ATTEMPTS = 4

/** Has the extension's one engine check a text. */
export async function remoteCheck(
  text: string,
  { dialect, sensitivity, backend }: Settings,
  { signal, ...options }: CheckOptions = {},
): Promise<Suggestion[]> {
  const request = { text, backend, options: { ...options, dialect, sensitivity } }
  const reply = await askUntilAnswered(request, signal)
  if ('error' in reply) throw new Error(reply.error)
  return reply.suggestions
}

async function askUntilAnswered(request: CheckRequest, signal?: AbortSignal): Promise<CheckReply> {
  for (let attempt = 1; ; attempt++) {
    try {
      if (attempt > 1) await askBackground({ type: 'wake' })
      return await ask(request, signal)
    } catch (error) {
      signal?.throwIfAborted()
      if (attempt === ATTEMPTS) throw error
    }
  }
}

async function ask(request: CheckRequest, signal?: AbortSignal): Promise<CheckReply> {
  signal?.throwIfAborted()
  const port = chrome.runtime.connect({ name: CHECK_PORT })
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(new Error('The check was aborted.')))
      port.onDisconnect.addListener(() => {
        reject(new Error(chrome.runtime.lastError?.message ?? 'The engine was stopped.'))
      })
      port.onMessage.addListener(resolve)
      port.postMessage(request)
    })
  } finally {
    port.disconnect()
  }
}
