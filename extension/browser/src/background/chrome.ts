// The service worker. It cannot start workers and is stopped when idle, so the engine lives in an
// offscreen document, and this only makes sure that there is one.

import { runBackground } from './common.js'

/** Shared by tabs that ask at the same time, since a second document would be an error. */
let opening: Promise<void> | undefined

async function openOffscreenDocument(): Promise<void> {
  const open = await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })
  if (open.length > 0) return
  await chrome.offscreen.createDocument({
    url: 'offscreen.html',
    reasons: ['WORKERS'],
    justification: 'Runs the grammar model in one worker that serves all tabs.',
  })
}

runBackground(() => (opening ??= openOffscreenDocument().finally(() => (opening = undefined))))
