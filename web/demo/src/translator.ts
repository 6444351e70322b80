// The translator's half of the view that compares the two models. Nothing loads until it is opened.

import { translatorNote, translatorText } from './elements.js'
import { withChanges } from './marks.js'
import type { Translated } from './stretch.js'

/** It writes a word at a time and waits for the GPU after each, so it is far slower than the tagger. */
const MOST_CHARACTERS = 2000

let worker: Worker | undefined
let isBusy = false

export function showTranslation(text: string): void {
  dropTranslation()
  translatorText.replaceChildren()
  if (text.length > MOST_CHARACTERS) {
    translatorNote.textContent = `The translator takes up to ${MOST_CHARACTERS} characters, and this text has ${text.length}.`
    return
  }
  translatorNote.textContent = worker ? 'Translating…' : 'Loading the translator…'
  worker ??= startWorker()
  worker.postMessage(text)
  isBusy = true
}

/** Stops the translator if it is still at work. */
export function dropTranslation(): void {
  if (isBusy) stopWorker()
}

function startWorker(): Worker {
  const started = new Worker('translator/main.js', { type: 'module' })
  started.onmessage = ({ data }: MessageEvent<Translated>) => {
    if ('failure' in data) {
      fail(data.failure)
      return
    }
    isBusy = false
    translatorNote.textContent = ''
    translatorText.replaceChildren(...withChanges(data.stretches, ['del', 'ins']))
  }
  // A panic in asynchronous Rust only shows as an uncaught error.
  started.onerror = (event) => {
    event.preventDefault()
    fail(event.message || 'Its script could not be loaded.')
  }
  return started
}

function fail(reason: string): void {
  stopWorker()
  translatorNote.textContent = `The translator could not run. ${reason}`
}

function stopWorker(): void {
  worker?.terminate()
  worker = undefined
  isBusy = false
}
