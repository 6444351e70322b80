import { autoUpdate } from '@floating-ui/dom'
import type { Span } from 'emend'
import { type Change, shiftOffset } from './change.js'
import type { Field } from './field.js'
import { Mirror } from './mirror.js'

export class TextareaField implements Field {
  readonly element: HTMLTextAreaElement
  readonly #mirror: Mirror

  constructor(element: HTMLTextAreaElement) {
    this.element = element
    this.#mirror = new Mirror(element)
  }

  text(): string {
    return this.element.value
  }

  selection(): Span {
    return { start: this.element.selectionStart, end: this.element.selectionEnd }
  }

  measure(spans: readonly Span[]): DOMRect[][] {
    return this.#mirror.measure(spans)
  }

  edit(change: Change): void {
    const { element } = this
    const length = element.value.length - (change.end - change.start) + change.text.length
    // The browser would cut the fix short at the limit, and it types wherever the focus is.
    if (element.maxLength >= 0 && length > element.maxLength && change.text !== '') return
    if ((element.getRootNode() as Document | ShadowRoot).activeElement !== element) return

    const { start, end } = this.selection()
    element.setSelectionRange(change.start, change.end)
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else keeps undo working
    document.execCommand(change.text === '' ? 'delete' : 'insertText', false, change.text)
    element.setSelectionRange(shiftOffset(start, change), shiftOffset(end, change))
  }

  watchLayout(onMove: () => void): () => void {
    const { element } = this
    const resizes = new ResizeObserver(([entry]) => {
      if (entry) this.#mirror.width = entry.contentRect.width
      onMove()
    })
    resizes.observe(element)
    element.addEventListener('scroll', onMove, { passive: true })
    document.fonts.addEventListener('loadingdone', onMove)
    // This follows the scrolling of its ancestors, and shifts of the layout around it.
    const stopFollowing = autoUpdate(element, element, onMove, { elementResize: false })

    return () => {
      resizes.disconnect()
      element.removeEventListener('scroll', onMove)
      document.fonts.removeEventListener('loadingdone', onMove)
      stopFollowing()
      this.#mirror.remove()
    }
  }
}
