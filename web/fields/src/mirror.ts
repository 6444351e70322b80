import type { Span } from 'emend'
import { addToOverlay, removeFromOverlay } from './overlay.js'

/** Everything that decides where a character lands in a box of a given width. */
const TEXT_PROPERTIES = [
  'direction',
  'font-family',
  'font-feature-settings',
  'font-kerning',
  'font-optical-sizing',
  'font-size',
  'font-size-adjust',
  'font-stretch',
  'font-style',
  'font-variant',
  'font-variation-settings',
  'font-weight',
  'hyphens',
  'letter-spacing',
  'line-break',
  'line-height',
  'overflow-wrap',
  'tab-size',
  'text-align',
  'text-align-last',
  'text-indent',
  'text-rendering',
  'text-transform',
  'unicode-bidi',
  'white-space',
  'word-break',
  'word-spacing',
]

/** A text area does not say where its words are, so they are measured in an invisible copy. */
export class Mirror {
  /**
   * The width of the text area's content. Only a resize observer gives it to the fraction and
   * without the scroll bar, and a rounded width would wrap some lines at another word.
   */
  width = 0
  readonly #source: HTMLTextAreaElement
  readonly #copy = document.createElement('div')
  readonly #text = document.createTextNode('')

  constructor(source: HTMLTextAreaElement) {
    this.#source = source
    this.#copy.className = 'mirror'
    this.#copy.append(this.#text)
  }

  measure(spans: readonly Span[]): DOMRect[][] {
    const source = this.#source
    if (spans.length === 0 || source.offsetWidth === 0) {
      this.remove()
      return spans.map(() => [])
    }
    const style = getComputedStyle(source)
    this.#imitate(style)

    const box = source.getBoundingClientRect()
    // Transforms and zoom scale the box. Less than a pixel is only the rounding of `offsetWidth`.
    const scale = Math.abs(box.width - source.offsetWidth) < 1 ? 1 : box.width / source.offsetWidth
    const toViewport = (x: number, y: number, width: number, height: number) =>
      new DOMRect(
        box.x + (source.clientLeft + x) * scale,
        box.y + (source.clientTop + y) * scale,
        width * scale,
        height * scale,
      )
    const visible = toViewport(0, 0, source.clientWidth, source.clientHeight)
    const origin = this.#copy.getBoundingClientRect()
    const dx = parseFloat(style.paddingLeft) - source.scrollLeft - origin.x
    const dy = parseFloat(style.paddingTop) - source.scrollTop - origin.y

    const range = new Range()
    return spans.map(({ start, end }) => {
      range.setStart(this.#text, Math.min(start, this.#text.length))
      range.setEnd(this.#text, Math.min(end, this.#text.length))
      return Array.from(range.getClientRects()).flatMap(({ x, y, width, height }) =>
        clip(toViewport(x + dx, y + dy, width, height), visible),
      )
    })
  }

  remove(): void {
    removeFromOverlay(this.#copy)
  }

  #imitate(style: CSSStyleDeclaration): void {
    const copy = this.#copy
    for (const name of TEXT_PROPERTIES) copy.style.setProperty(name, style.getPropertyValue(name))
    copy.style.width = `${this.width}px`
    // The language picks the fallback fonts.
    copy.lang = this.#source.closest('[lang]')?.getAttribute('lang') ?? ''
    if (this.#text.data !== this.#source.value) this.#text.data = this.#source.value
    addToOverlay(copy, this.#source)
  }
}

/** The part of a line that is in view, unless its foot, where the underline goes, is not. */
function clip(line: DOMRect, view: DOMRect): DOMRect[] {
  const left = Math.max(line.left, view.left)
  const right = Math.min(line.right, view.right)
  const top = Math.max(line.top, view.top)
  // Glyphs may overhang a tight line by a few pixels, even when nothing is scrolled.
  const bottom = Math.min(line.bottom, view.bottom)
  const isInView = left < right && top < bottom && line.bottom - bottom < line.height / 4
  return isInView ? [new DOMRect(left, top, right - left, bottom - top)] : []
}
