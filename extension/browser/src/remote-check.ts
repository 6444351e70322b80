import type { Suggestion } from 'emend'
import { CHECK_PORT, type CheckReply, type CheckRequest, WAKE, type WakeReply } from './protocol.js'

/** The browser may stop the service worker or the offscreen document at any moment. */
const ATTEMPTS = 3

/** Has the offscreen document check a text. */
export async function remoteCheck(text: string, signal?: AbortSignal): Promise<Suggestion[]> {
  const reply = await askUntilAnswered(text, signal)
  if ('error' in reply) throw new Error(reply.error)
  return reply.suggestions
}

async function askUntilAnswered(text: string, signal?: AbortSignal): Promise<CheckReply> {
  for (let attempt = 1; ; attempt++) {
    try {
      const woken = await chrome.runtime.sendMessage<string, WakeReply>(WAKE)
      if ('error' in woken) throw new Error(woken.error)
      return await ask({ text, settings: woken.settings }, signal)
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
