import type { Span } from 'emend'
import { changeBetween } from '../change.js'
import { Copy } from './copy.js'

/** How far the excerpt reaches above and below what is in view, in pixels. */
const MARGIN = 150

/** Distances from the top of the whole text. */
export interface Depths {
  top: number
  bottom: number
}

/** The rows of a long text that are in view. Laying out only these keeps a key press cheap. */
export class Excerpt {
  readonly copy = new Copy()
  readonly span: Span
  /** How far below the top of the whole text the copy belongs. */
  readonly depth: number
  /** An edit before this could pull a word up out of the excerpt. */
  readonly #firstFree: number
  #text: string

  constructor(whole: Copy, view: Depths) {
    const start = whole.rowBelow(view.top - MARGIN)
    this.span = { start, end: whole.rowBelow(view.bottom + MARGIN) }
    this.#firstFree = start && whole.rowBelow(view.top - MARGIN / 2)
    this.#text = whole.text

    const { element } = this.copy
    element.style.cssText = whole.element.style.cssText
    element.lang = whole.element.lang
    if (start > 0) element.style.textIndent = '0'
    whole.element.after(element)
    this.copy.write(this.#text.slice(start, this.span.end))
    this.depth = whole.depthOf(start) - this.copy.depthOf(0)
  }

  /** Takes the field's latest text, and returns whether it still stands for all that is in view. */
  follow(text: string, view: Depths): boolean {
    const { span, copy } = this
    if (text !== this.#text) {
      const { start, end } = changeBetween(this.#text, text)
      if (start < this.#firstFree || end > span.end) return false
      span.end += text.length - this.#text.length
      this.#text = text
      copy.write(text.slice(span.start, span.end))
    }
    return (
      (span.start === 0 || this.depth <= view.top) &&
      (span.end === text.length || this.depth + copy.depthOf(copy.text.length - 1) > view.bottom)
    )
  }
}
