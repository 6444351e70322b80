import { changeBetween, commonEnds } from '../change.js'
import { firstWhere } from '../search.js'
import type { Ruler } from './field.js'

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
  /** It has a block for each line of the text, so that a key press lays out only one again. */
  readonly #copy = document.createElement('div')
  #text = ''
  #lines: string[] = []
  #starts: number[] = []

  constructor(source: HTMLTextAreaElement | HTMLInputElement) {
    this.#source = source
    this.#copy.className = 'mirror'
  }

  ruler(text: string, workshop: HTMLElement): Ruler {
    const source = this.#source
    const style = getComputedStyle(source)
    if (!this.#copy.isConnected) workshop.append(this.#copy)
    this.#imitate(style)
    this.#write(text)

    const box = source.getBoundingClientRect()
    // Transforms and zoom scale the box. Less than a pixel is only the rounding of `offsetWidth`.
    const scale = Math.abs(box.width - source.offsetWidth) < 1 ? 1 : box.width / source.offsetWidth
    // Firefox counts an input's padding into `clientLeft`. A text area's may hold a scroll bar.
    const edge =
      source instanceof HTMLInputElement ? parseFloat(style.borderLeftWidth) : source.clientLeft
    const left = edge + parseFloat(style.paddingLeft) - source.scrollLeft
    const top = source.clientTop + this.#spaceAbove(style) - source.scrollTop
    const origin = this.#copy.getBoundingClientRect()
    const stretch = scale / source.currentCSSZoom

    return ({ start, end }) =>
      this.#rangesOf(start, end)
        .flatMap((range) => Array.from(range.getClientRects()))
        .map(
          ({ x, y, width, height }) =>
            new DOMRect(
              box.x + left * scale + (x - origin.x) * stretch,
              box.y + top * scale + (y - origin.y) * stretch,
              width * stretch,
              height * stretch,
            ),
        )
  }

  #imitate(style: CSSStyleDeclaration): void {
    const copy = this.#copy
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
    return padding + (room - (this.#copy.firstElementChild?.clientHeight ?? 0)) / 2
  }

  #write(text: string): void {
    if (text === this.#text) return
    const lines = text.split('\n')
    const blocks = this.#copy.children
    const { head, tail } = commonEnds(this.#lines, lines)

    const added = new DocumentFragment()
    let spare = this.#lines.length - head - tail
    let index = head
    for (const line of lines.slice(head, lines.length - tail)) {
      // The line break gives an empty line its height.
      const data = `${line}\n`
      if (spare-- > 0) rewrite(this.#textOf(index++), data)
      else added.appendChild(document.createElement('div')).append(data)
    }
    for (; spare > 0; spare--) blocks[index]?.remove()
    this.#copy.insertBefore(added, blocks[index] ?? null)

    let end = 0
    this.#starts = lines.map(({ length }) => (end += length + 1) - length - 1)
    this.#lines = lines
    this.#text = text
  }

  #rangesOf(start: number, end: number): Range[] {
    const first = firstWhere(this.#starts, (each) => each > start) - 1
    const last = firstWhere(this.#starts, (each) => each >= end)
    return this.#starts.slice(first, last).map((lineStart, index) => {
      const node = this.#textOf(first + index)
      const range = new Range()
      range.setStart(node, Math.max(0, start - lineStart))
      range.setEnd(node, Math.min(node.length - 1, end - lineStart))
      return range
    })
  }

  #textOf(line: number): Text {
    return this.#copy.children[line]?.firstChild as Text
  }
}

/** The browser shapes only the part that is replaced. */
function rewrite(node: Text, data: string): void {
  const { start, end, text } = changeBetween(node.data, data)
  node.replaceData(start, end - start, text)
}
