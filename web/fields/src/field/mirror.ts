import { Copy } from './copy.js'
import { type Depths, Excerpt } from './excerpt.js'
import type { Ruler, Sight } from './field.js'

/** A text of fewer characters is laid out as quickly as an excerpt of it. */
const LONG_TEXT = 5000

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

/** A plain field does not say where its words are, so they are measured in an invisible copy. */
export class Mirror {
  /**
   * The width of the field's content. Only a resize observer gives it to the fraction and without
   * the scroll bar, and a rounded width would wrap some lines at another word.
   */
  width = 0
  readonly #source: HTMLTextAreaElement | HTMLInputElement
  readonly #whole = new Copy()
  #excerpt: Excerpt | undefined

  constructor(source: HTMLTextAreaElement | HTMLInputElement) {
    this.#source = source
  }

  ruler(text: string, workshop: HTMLElement, { view, isMidTyping }: Sight): Ruler {
    const source = this.#source
    const style = getComputedStyle(source)
    const box = source.getBoundingClientRect()
    // Transforms and zoom scale the box. Less than a pixel is only the rounding of `offsetWidth`.
    const scale = Math.abs(box.width - source.offsetWidth) < 1 ? 1 : box.width / source.offsetWidth
    const stretch = scale / source.currentCSSZoom
    const textTop = () =>
      box.y + (source.clientTop + this.#spaceAbove(style) - source.scrollTop) * scale

    let excerpt: Excerpt | undefined
    if (isMidTyping && source instanceof HTMLTextAreaElement) {
      const top = (view.top - textTop()) / stretch
      excerpt = this.#excerptOf(text, { top, bottom: top + view.height / stretch })
    }
    if (!excerpt) {
      this.#excerpt?.copy.element.remove()
      this.#excerpt = undefined
      if (!this.#whole.element.isConnected) workshop.append(this.#whole.element)
      this.#imitate(style)
      this.#whole.write(text)
    }
    const { copy = this.#whole, span = { start: 0, end: text.length }, depth = 0 } = excerpt ?? {}

    // Firefox counts an input's padding into `clientLeft`. A text area's may hold a scroll bar.
    const edge =
      source instanceof HTMLInputElement ? parseFloat(style.borderLeftWidth) : source.clientLeft
    const left = box.x + (edge + parseFloat(style.paddingLeft) - source.scrollLeft) * scale
    const top = textTop() + depth * stretch
    const origin = copy.element.getBoundingClientRect()

    return {
      reach: span,
      boxesOf: ({ start, end }) =>
        copy
          .boxesOf({ start: Math.max(0, start - span.start), end: end - span.start })
          .map(
            ({ x, y, width, height }) =>
              new DOMRect(
                left + (x - origin.x) * stretch,
                top + (y - origin.y) * stretch,
                width * stretch,
                height * stretch,
              ),
          ),
    }
  }

  #excerptOf(text: string, view: Depths): Excerpt | undefined {
    const whole = this.#whole
    if (whole.text.length < LONG_TEXT || !whole.element.isConnected) return undefined
    this.#excerpt ??= new Excerpt(whole, view)
    return this.#excerpt.follow(text, view) ? this.#excerpt : undefined
  }

  #imitate(style: CSSStyleDeclaration): void {
    const copy = this.#whole.element
    for (const name of TEXT_PROPERTIES) copy.style.setProperty(name, style.getPropertyValue(name))
    if (this.#source instanceof HTMLInputElement) copy.style.whiteSpace = 'pre'
    copy.style.width = `${this.width}px`
    copy.style.zoom = String(this.#source.currentCSSZoom)
    // The language picks the fallback fonts.
    const lang = this.#source.closest('[lang]')?.getAttribute('lang') ?? ''
    if (copy.lang !== lang) copy.lang = lang
  }

  /** An input centres its one line between the paddings. */
  #spaceAbove(style: CSSStyleDeclaration): number {
    const padding = parseFloat(style.paddingTop)
    if (this.#source instanceof HTMLTextAreaElement) return padding
    const room = this.#source.clientHeight - padding - parseFloat(style.paddingBottom)
    return padding + (room - (this.#whole.element.firstElementChild?.clientHeight ?? 0)) / 2
  }
}
