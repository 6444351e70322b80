import { type Checker, type CheckerOptions, createChecker } from 'emend'
import { attach, type Attached, type Memory } from 'emend/fields'
import { backendSelect, forgetButton, suggestionPanel, textArea } from './elements.js'
import { keepForOffline } from './offline.js'
import { offerSamples } from './samples.js'
import { showFailure, showLoading, showReady, showTiming } from './status.js'
import { noteSuggestions, offerViews } from './views.js'

const NOTHING_DISMISSED: Memory = { words: [], ignored: [], muted: [] }

/** The page stores nothing, so this lasts until it is closed. */
let memory = NOTHING_DISMISSED
let running: { checker: Checker; attached: Attached } | undefined

async function start(backend: string): Promise<void> {
  running?.attached()
  running?.checker.dispose()
  running = undefined
  backendSelect.disabled = true
  showLoading()
  try {
    // `createChecker` refuses a name that it does not know, and the page shows why.
    const checker = await createChecker({
      backend: backend as CheckerOptions['backend'],
      onProgress: showLoading,
      onBackendChange: showReady,
    })
    showReady(checker.backend)
    const options = { memory, onRemember, onSuggestions: noteSuggestions, list: suggestionPanel }
    running = { checker, attached: attach(textArea, withStatus(checker), options) }
    void keepForOffline()
  } catch (error) {
    showFailure('Emend could not start.', error)
  }
  backendSelect.disabled = false
}

/** The same checker, with the outcome of each check shown on the page. */
function withStatus(checker: Checker): Pick<Checker, 'check'> {
  return {
    async check(text, options) {
      try {
        const began = performance.now()
        const suggestions = await checker.check(text, options)
        showReady(checker.backend)
        showTiming(text, performance.now() - began)
        return suggestions
      } catch (error) {
        if (!options?.signal?.aborted) showFailure('Emend could not check this text.', error)
        throw error
      }
    },
  }
}

function onRemember(list: keyof Memory, entry: string): void {
  memory = { ...memory, [list]: [...memory[list], entry] }
  forgetButton.hidden = false
}

forgetButton.addEventListener('click', () => {
  memory = NOTHING_DISMISSED
  running?.attached.recheck(memory)
  forgetButton.hidden = true
  textArea.focus()
})

backendSelect.addEventListener('change', () => {
  history.replaceState(null, '', `?backend=${backendSelect.value}`)
  void start(backendSelect.value)
})

offerSamples()
offerViews()
const wanted = new URLSearchParams(location.search).get('backend') ?? 'auto'
backendSelect.value = wanted
await start(wanted)
