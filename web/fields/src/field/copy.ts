import type { Span } from 'emend'
import { changeBetween, commonEnds } from '../change.js'
import { firstIndex, firstWhere } from '../search.js'

/** A text laid out invisibly, with a block for each line, so that an edit lays out only one again. */
export class Copy {
  readonly element = document.createElement('div')
  text = ''
  /** One for all measuring, since the browser updates every range on each edit until it is freed. */
  readonly #range = new Range()
  #lines: string[] = []
  #starts: number[] = []

  constructor() {
    this.element.className = 'mirror'
  }

  write(text: string): void {
    if (text === this.text) return
    const lines = text.split('\n')
    const blocks = this.element.children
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
    this.element.insertBefore(added, blocks[index] ?? null)

    let end = 0
    this.#starts = lines.map(({ length }) => (end += length + 1) - length - 1)
    this.#lines = lines
    this.text = text
  }

  boxesOf({ start, end }: Span): DOMRect[] {
    const first = this.#lineAt(start)
    const last = firstWhere(this.#starts, (each) => each >= end)
    return this.#starts.slice(first, last).flatMap((lineStart, index) => {
      const node = this.#textOf(first + index)
      const range = this.#range
      range.setStart(node, Math.max(0, start - lineStart))
      range.setEnd(node, Math.min(node.length - 1, end - lineStart))
      return Array.from(range.getClientRects())
    })
  }

  /** How far below the copy's top a character is. An empty line has only its block to tell. */
  depthOf(offset: number): number {
    const box =
      this.boxesOf({ start: offset, end: offset + 1 }).at(-1) ??
      this.element.children[this.#lineAt(offset)]?.getBoundingClientRect()
    return (box?.y ?? 0) - this.element.getBoundingClientRect().y
  }

  /** Where the first row that lies below `depth` starts, whether after a line break or a wrap. */
  rowBelow(depth: number): number {
    return firstIndex(this.text.length, (offset) => this.depthOf(offset) > depth)
  }

  #lineAt(offset: number): number {
    return firstWhere(this.#starts, (each) => each > offset) - 1
  }

  #textOf(line: number): Text {
    return this.element.children[line]?.firstChild as Text
  }
}

/** The browser shapes only the part that is replaced. */
function rewrite(node: Text, data: string): void {
  const { start, end, text } = changeBetween(node.data, data)
  node.replaceData(start, end - start, text)
}
