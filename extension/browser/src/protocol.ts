// The messages between the parts of the extension.
//
// For a check, a content script opens a port to the engine and posts one request for one reply.
// Closing the port, or the tab, aborts the check. Nothing is remembered between checks, so if no
// engine answers, the script asks the background to wake one and simply tries again.

import type { CheckOptions, Suggestion } from 'emend'
import type { Memory } from 'emend/fields'
import type { Settings } from './settings.js'

export const CHECK_PORT = 'check'

export interface CheckRequest {
  text: string
  /** An offscreen document cannot read storage, so the settings travel with the text. */
  options: Omit<CheckOptions, 'signal'>
  backend: Settings['backend']
}

export type CheckReply = { suggestions: Suggestion[] } | Failure

export type ToBackground =
  | { type: 'wake' }
  | { type: 'remember'; list: keyof Memory; entry: string }
  /** Answered with the site in the address bar of the sender's tab. */
  | { type: 'top-site' }

/** Sent to a tab's top frame, which answers with its site. */
export const WHICH_SITE = 'which-site'

export interface Failure {
  error: string
}

export function failure(error: unknown): Failure {
  return { error: error instanceof Error ? error.message : String(error) }
}

export async function askBackground(message: ToBackground): Promise<string | undefined> {
  const reply = await chrome.runtime.sendMessage<ToBackground, { value?: string } | Failure>(
    message,
  )
  if ('error' in reply) throw new Error(reply.error)
  return reply.value
}

/** Asking the page itself needs no permission to see tabs. Nothing, where Emend cannot run. */
export async function siteOfTab(tabId: number | undefined): Promise<string | undefined> {
  if (tabId === undefined) return undefined
  return chrome.tabs
    .sendMessage<string, string | undefined>(tabId, WHICH_SITE, { frameId: 0 })
    .catch(() => undefined)
}
