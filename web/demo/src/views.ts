// The two views of the text: the editor, and the text before and after all its fixes.

import type { Suggestion } from 'emend'
import * as page from './elements.js'
import { showError } from './status.js'

/** How long the copy button says that it has copied, in milliseconds. */
const CONFIRMATION_TIME = 1500

let checked: { text: string; suggestions: readonly Suggestion[] } = { text: '', suggestions: [] }

export function offerViews(): void {
  page.editorButton.addEventListener('click', () => showView('editor'))
  page.comparisonButton.addEventListener('click', () => showView('comparison'))
  page.copyButton.addEventListener('click', () => void copy())
  // A fix is typed into the text area, which it cannot be while that is hidden.
  page.suggestionPanel.addEventListener('click', () => showView('editor'), { capture: true })
}

export function showView(view: 'editor' | 'comparison'): void {
  page.textArea.hidden = view !== 'editor'
  page.comparison.hidden = view !== 'comparison'
  page.editorButton.ariaPressed = String(view === 'editor')
  page.comparisonButton.ariaPressed = String(view === 'comparison')
  labelCopyButton()
  compare()
}

export function noteSuggestions(text: string, suggestions: readonly Suggestion[]): void {
  checked = { text, suggestions }
  compare()
}

function compare(): void {
  if (page.comparison.hidden) return
  const text = page.textArea.value
  const before: (Node | string)[] = []
  const after: (Node | string)[] = []
  let done = 0
  for (const suggestion of text === checked.text ? checked.suggestions : []) {
    const [replacement] = suggestion.replacements
    if (replacement === undefined) continue
    const unchanged = text.slice(done, suggestion.start)
    before.push(unchanged, marked('del', suggestion.original))
    after.push(unchanged, marked('ins', replacement))
    done = suggestion.end
  }
  page.beforeText.replaceChildren(...before, text.slice(done))
  page.afterText.replaceChildren(...after, text.slice(done))
}

function marked(tag: 'del' | 'ins', textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent })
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
