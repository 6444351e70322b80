import { type Checker, type CheckerOptions, createChecker } from 'emend'
import { attach } from 'emend/fields'
import { exampleButton, textArea } from './elements.js'
import { showFailure, showProgress, showReady } from './status.js'

const EXAMPLE =
  'My brother work in a bank. Last year he bought an house near the river, and he has went ' +
  'fishing every weekend since then. There is many things that he wants to show me, so I hope ' +
  'to recieve an invitation soon.'

function addExample(): void {
  const { length } = textArea.value
  textArea.focus()
  textArea.setSelectionRange(length, length)
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else keeps undo working
  document.execCommand('insertText', false, length > 0 ? `\n\n${EXAMPLE}` : EXAMPLE)
}

/** The same checker, with the outcome of each check shown on the page. */
function withStatus(checker: Checker): Pick<Checker, 'check'> {
  return {
    async check(text, options) {
      try {
        const suggestions = await checker.check(text, options)
        showReady(checker.backend)
        return suggestions
      } catch (error) {
        if (!options?.signal?.aborted) showFailure('Emend could not check this text.', error)
        throw error
      }
    },
  }
}

exampleButton.addEventListener('click', addExample)

try {
  // `createChecker` refuses a name that it does not know, and the page shows why.
  const backend = new URLSearchParams(location.search).get('backend') ?? 'auto'
  const checker = await createChecker({
    backend: backend as CheckerOptions['backend'],
    onProgress: showProgress,
    onBackendChange: showReady,
  })
  showReady(checker.backend)
  attach(textArea, withStatus(checker))
} catch (error) {
  showFailure('Emend could not start.', error)
}
