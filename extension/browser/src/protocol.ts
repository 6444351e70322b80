// A check takes two steps, and nothing is remembered between checks:
//
// 1. The content script sends `WAKE` to the service worker, which starts the offscreen document if
//    need be and answers with the settings.
// 2. It opens a port to the offscreen document, and posts one request for one reply. Closing the
//    port, or the tab, aborts the check.

import type { Suggestion } from 'emend'
import type { Settings } from './settings.js'

export const WAKE = 'wake'
export const CHECK_PORT = 'check'

export type WakeReply = { settings: Settings } | { error: string }

export interface CheckRequest {
  text: string
  /** An offscreen document cannot read storage. */
  settings: Settings
}

export type CheckReply = { suggestions: Suggestion[] } | { error: string }

export function errorReply(error: unknown): { error: string } {
  return { error: error instanceof Error ? error.message : String(error) }
}
