// The views of the text: the editor, before and after all its fixes, and as two models correct it.

import type { Suggestion } from 'emend'
import * as page from './elements.js'
import { withChanges } from './marks.js'
import { showError } from './status.js'
import type { Stretch } from './stretch.js'
import { dropTranslation, showTranslation } from './translator.js'

const VIEWS = {
  editor: { button: page.editorButton, content: page.textArea },
  comparison: { button: page.comparisonButton, content: page.comparison },
  models: { button: page.modelsButton, content: page.models },
}

/** How long the copy button says that it has copied, in milliseconds. */
const CONFIRMATION_TIME = 1500

let checked: { text: string; suggestions: readonly Suggestion[] } = { text: '', suggestions: [] }

export function offerViews(): void {
  page.editorButton.addEventListener('click', () => showView('editor'))
  page.comparisonButton.addEventListener('click', () => showView('comparison'))
  page.modelsButton.addEventListener('click', () => showView('models'))
  page.copyButton.addEventListener('click', () => void copy())
  // A fix is typed into the text area, which it cannot be while that is hidden.
  page.suggestionPanel.addEventListener('click', () => showView('editor'), { capture: true })
}

export function showView(view: keyof typeof VIEWS): void {
  for (const [name, { button, content }] of Object.entries(VIEWS)) {
    content.hidden = name !== view
    button.ariaPressed = String(name === view)
  }
  if (view === 'models') showTranslation(page.textArea.value)
  else dropTranslation()
  labelCopyButton()
  compare()
}

export function noteSuggestions(text: string, suggestions: readonly Suggestion[]): void {
  checked = { text, suggestions }
  compare()
}

function compare(): void {
  if (!page.comparison.hidden) {
    const stretches = fixes()
    page.beforeText.replaceChildren(...withChanges(stretches, ['del']))
    page.afterText.replaceChildren(...withChanges(stretches, ['ins']))
  } else if (!page.models.hidden) {
    page.taggerText.replaceChildren(...withChanges(fixes(), ['del', 'ins']))
  }
}

function fixes(): Stretch[] {
  const text = page.textArea.value
  const stretches: Stretch[] = []
  let done = 0
  for (const suggestion of text === checked.text ? checked.suggestions : []) {
    const [added] = suggestion.replacements
    if (added === undefined) continue
    stretches.push({
      kept: text.slice(done, suggestion.start),
      removed: suggestion.original,
      added,
    })
    done = suggestion.end
  }
  return [...stretches, { kept: text.slice(done), removed: '', added: '' }]
}

async function copy(): Promise<void> {
  const text = page.comparison.hidden ? page.textArea.value : page.afterText.textContent
  try {
    await navigator.clipboard.writeText(text)
    page.copyButton.textContent = 'Copied'
    setTimeout(labelCopyButton, CONFIRMATION_TIME)
  } catch {
    showError('The browser did not allow copying. Select the text and copy it yourself.')
  }
}

function labelCopyButton(): void {
  page.copyButton.textContent = page.comparison.hidden ? 'Copy' : 'Copy after'
}
