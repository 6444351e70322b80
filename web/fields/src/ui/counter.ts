import type { Status } from '../proofreader.js'
import { countOf } from './categories.js'
import { create, createButton } from './elements.js'

/** As in the style sheet, in pixels. */
const SIZE = 24
/** From the field's right edge, which often has a scroll bar and a resize handle. */
const INSET = 20

/**
 * The button on a field that opens the list. It is there, at one size, whatever was found: else a
 * page could put a word in the field and feel for the button, to learn the user's dictionary.
 */
export class Counter {
  readonly element: HTMLElement
  readonly #button: HTMLButtonElement
  readonly #digits = create('span', '')

  constructor(onPress: () => void) {
    this.#button = createButton('counter', '', onPress)
    this.#button.ariaHasPopup = 'dialog'
    // Keyboard users have a shortcut, and the end of the page is no place for a tab stop.
    this.#button.tabIndex = -1
    // A page's `window.find` sees any other text, even in a closed shadow root.
    this.#digits.inert = true
    this.#button.append(this.#digits)
    this.element = create('div', '', this.#button)
  }

  get box(): DOMRect {
    return this.#button.getBoundingClientRect()
  }

  /** It sits astride the lower edge of the visible part, where it covers no text. */
  show(count: number, status: Status, view: DOMRect, isOpen: boolean): void {
    const button = this.#button
    const origin = this.element.getBoundingClientRect()
    const top = Math.min(view.bottom - SIZE / 2, innerHeight - SIZE - 4)
    const state = count > 0 ? 'found' : status
    const summaries = { checking: 'Checking', failed: 'Not checking', done: countOf(0) }

    button.hidden = false
    button.style.left = `${view.right - INSET - SIZE - origin.x}px`
    button.style.top = `${top - origin.y}px`
    button.className = `counter ${state}`
    this.#digits.textContent = count > 99 ? '99+' : count > 0 ? String(count) : ''
    button.title =
      button.ariaLabel = `Emend: ${state === 'found' ? countOf(count) : summaries[state]}`
    button.ariaExpanded = String(isOpen)
  }

  hide(): void {
    this.#button.hidden = true
  }
}
