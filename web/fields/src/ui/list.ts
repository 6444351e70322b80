import type { Suggestion } from 'emend'
import { contextOf } from '../context.js'
import type { Status } from '../proofreader.js'
import { countOf } from './categories.js'
import { create, createButton } from './elements.js'
import { createEntry, type Decision } from './entry.js'

/** Later ones come into the list as earlier ones are dealt with. */
const MOST_LISTED = 50

const WHEN_EMPTY: Record<Status, string> = {
  checking: 'Checking…',
  done: 'Nothing to correct.',
  failed: 'Emend could not check this text. It will try again when you type.',
}

export interface ListListeners {
  onDecide: (suggestion: Suggestion, decision: Decision) => void
  onAcceptAll: () => void
}

/** All the suggestions of a field. */
export class List {
  readonly element: HTMLElement
  readonly #listeners: ListListeners
  readonly #heading = create('p', 'heading')
  readonly #acceptAll: HTMLButtonElement
  readonly #header = create('div', 'header', this.#heading)
  readonly #items = create('ul', 'items')
  readonly #note = create('p', 'note')
  #suggestions: readonly Suggestion[] = []
  #rendered = ''

  constructor(listeners: ListListeners) {
    this.#listeners = listeners
    this.#acceptAll = createButton('accept-all', 'Accept all', listeners.onAcceptAll)
    this.element = create('div', 'list', this.#header, this.#items, this.#note)
  }

  show(text: string, suggestions: readonly Suggestion[], status: Status): void {
    const unlisted = suggestions.length - MOST_LISTED
    const note = text.trim() === '' ? 'Suggestions appear here as you write.' : WHEN_EMPTY[status]
    this.#suggestions = suggestions
    this.#heading.textContent = countOf(suggestions.length)
    this.#note.textContent = unlisted > 0 ? `And ${unlisted} more.` : note
    this.#note.hidden = suggestions.length > 0 && unlisted <= 0 && status !== 'failed'
    if (!suggestions.some(({ replacements }) => replacements.length > 0)) this.#acceptAll.remove()
    else if (!this.#acceptAll.parentNode) this.#header.append(this.#acceptAll)
    this.#renderItems(text, suggestions.slice(0, MOST_LISTED))
  }

  get hasFocus(): boolean {
    return this.element.matches(':focus-within')
  }

  focusFirst(): void {
    this.element.querySelector('button')?.focus()
  }

  /** Moves the focus to a suggestion's first button, or the last one's. False if there are none. */
  focusItem(index: number): boolean {
    const item = this.#items.children[index] ?? this.#items.lastElementChild
    item?.querySelector('button')?.focus()
    return item !== null
  }

  /** Most edits only move the suggestions, and new buttons would lose the focus or a click. */
  #renderItems(text: string, listed: Suggestion[]): void {
    const appearance = JSON.stringify(
      listed.map((each) => [each.original, each.replacements, each.message, contextOf(each, text)]),
    )
    if (appearance === this.#rendered) return
    this.#rendered = appearance

    const focused = Array.from(this.#items.children).findIndex((it) => it.matches(':focus-within'))
    const items = listed.map((suggestion, index) => {
      const entry = createEntry(suggestion, text, (decision) => {
        const current = this.#suggestions[index]
        if (current) this.#listeners.onDecide(current, decision)
      })
      entry.role = 'group'
      entry.ariaLabel = `${suggestion.original}: ${suggestion.message}`
      return create('li', '', entry)
    })
    this.#items.replaceChildren(...items)
    if (focused >= 0) this.focusItem(focused)
  }
}
