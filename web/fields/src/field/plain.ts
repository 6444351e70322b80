import type { Span } from 'emend'
import { type Change, shiftOffset } from '../change.js'
import { hasFocus, typeText } from './dom.js'
import type { Content, Field, Ruler, Sight } from './field.js'
import { Mirror } from './mirror.js'

/** A text area or a text input. */
export class PlainField implements Field {
  readonly element: HTMLTextAreaElement | HTMLInputElement
  readonly #mirror: Mirror
  #content: Content = { text: '', protected: [] }

  constructor(element: HTMLTextAreaElement | HTMLInputElement) {
    this.element = element
    this.#mirror = new Mirror(element)
  }

  read(): Content {
    const text = this.element.type === 'password' ? '' : this.element.value
    if (text !== this.#content.text) this.#content = { text, protected: [] }
    return this.#content
  }

  selection(): Span {
    return { start: this.element.selectionStart ?? 0, end: this.element.selectionEnd ?? 0 }
  }

  ruler(workshop: HTMLElement, sight: Sight): Ruler {
    return this.#mirror.ruler(this.read().text, workshop, sight)
  }

  focus(): void {
    this.element.focus({ preventScroll: true })
  }

  edit(change: Change): Promise<void> {
    const { element } = this
    const growth = change.text.length - (change.end - change.start)
    // The browser would cut the fix short at the limit, and it types wherever the focus is.
    const fits =
      change.text === '' ||
      element.maxLength < 0 ||
      element.value.length + growth <= element.maxLength
    if (fits && hasFocus(element)) {
      const { start, end } = this.selection()
      const { scrollLeft, scrollTop } = element
      element.setSelectionRange(change.start, change.end)
      typeText(change.text)
      element.setSelectionRange(shiftOffset(start, change), shiftOffset(end, change))
      element.scrollTo({ left: scrollLeft, top: scrollTop, behavior: 'instant' })
    }
    return Promise.resolve()
  }

  watch(onChange: () => void, signal: AbortSignal): void {
    const resizes = new ResizeObserver(([entry]) => {
      if (entry) this.#mirror.width = entry.contentRect.width
      onChange()
    })
    resizes.observe(this.element)
    signal.addEventListener('abort', () => resizes.disconnect())
    this.element.addEventListener('selectionchange', onChange, { signal })
  }
}
