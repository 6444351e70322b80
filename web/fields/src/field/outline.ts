import type { Span } from 'emend'
import { firstWhere } from '../search.js'
import type { Role } from './roles.js'

/** Editors put these in to hold a caret. They are not text. */
const FILLERS = '\\u200b\\u2060\\ufeff'
const PIECE = new RegExp(`[^${FILLERS}]+`, 'g')
/** Of a run of white space, only the first character is in a piece. */
const COLLAPSED_PIECE = new RegExp(`(?:[^${FILLERS} \\t\\r\\n]+[ \\t\\r\\n]?)+|[ \\t\\r\\n]`, 'g')
/** Text with none of these reads as it is stored. */
const IRREGULAR = new RegExp(`[${FILLERS}\\t\\r\\n\\u00a0]|^ | {2}|^$`)
const OBJECT_REPLACEMENT = '\ufffc'

export interface Point {
  node: Node
  offset: number
}

/** A stretch of the text that matches a stretch of one text node, character for character. */
interface Piece extends Span {
  node: Text
  offset: number
}

/** The text of an editable element as a reader sees it, and the way back to its nodes. */
export class Outline {
  text = ''
  readonly protected: Span[] = []
  readonly #pieces: Piece[] = []
  readonly #roleOf: (element: Element) => Role
  /** Kept apart, because reading the end of a string that is being built up would copy it all. */
  #lastCharacter = '\n'

  constructor(editor: Element, roleOf: (element: Element) => Role) {
    this.#roleOf = roleOf
    this.#addChildren(editor, roleOf(editor))
  }

  /** Where an offset is in the DOM. Between two nodes, it is in the one on the given side. */
  pointAt(offset: number, side: 'before' | 'after'): Point | undefined {
    const pieces = this.#pieces
    const index = firstWhere(pieces, ({ end }) => end >= offset)
    const next = pieces[index + 1]
    const piece = side === 'after' && next?.start === offset ? next : pieces[index]
    if (!piece || piece.start > offset) return undefined
    return { node: piece.node, offset: piece.offset + offset - piece.start }
  }

  /** A point that is in no text counts as the end of the text before it. */
  offsetAt({ node, offset }: Point): number {
    const point = new Range()
    point.setStart(node, offset)
    const isPast = (piece: Piece) => point.comparePoint(piece.node, piece.offset) > 0
    const piece = this.#pieces[firstWhere(this.#pieces, isPast) - 1]
    if (piece?.node !== node) return piece?.end ?? 0
    return Math.min(piece.start + offset - piece.offset, piece.end)
  }

  /** The text nodes' share of a span, one range for each piece. */
  rangesOf({ start, end }: Span): Range[] {
    const first = firstWhere(this.#pieces, (piece) => piece.end > start)
    const last = firstWhere(this.#pieces, (piece) => piece.start >= end)
    return this.#pieces.slice(first, last).map((piece) => {
      const range = new Range()
      range.setStart(piece.node, piece.offset + Math.max(start, piece.start) - piece.start)
      range.setEnd(piece.node, piece.offset + Math.min(end, piece.end) - piece.start)
      return range
    })
  }

  #addChildren(parent: Element, role: Role): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) this.#addText(node as Text, role.collapses)
      else if (node.nodeType === Node.ELEMENT_NODE) this.#addElement(node as Element)
    }
  }

  #addElement(element: Element): void {
    const role = this.#roleOf(element)
    const { length: start } = this.text
    switch (role.layout) {
      case 'hidden':
        return
      case 'break':
        this.#write('\n')
        return
      case 'block':
        this.#endParagraph()
        if (!role.isForeign) this.#addChildren(element, role)
        this.#endParagraph()
        return
      case 'object':
        this.#write(OBJECT_REPLACEMENT)
        break
      case 'inline':
        // The sentence around a mention needs its words to make sense.
        this.#addChildren(element, role)
        if (!role.isForeign) return
    }
    if (this.text.length > start) this.protected.push({ start, end: this.text.length })
  }

  #addText(node: Text, collapses: boolean): void {
    const { data: whole } = node
    if (!IRREGULAR.test(whole)) {
      this.#addPiece(node, 0, whole)
      return
    }
    for (const { 0: data, index } of whole.matchAll(collapses ? COLLAPSED_PIECE : PIECE)) {
      const isSurplus = /^[ \t\r\n]$/.test(data) && /[ \n]/.test(this.#lastCharacter)
      if (collapses && isSurplus) continue
      this.#addPiece(node, index, data.replace(collapses ? /[\t\r\n\u00a0]/g : /\u00a0/g, ' '))
      // A space after a no-break space does show.
      if (data.endsWith('\u00a0')) this.#lastCharacter = '\u00a0'
    }
  }

  #addPiece(node: Text, offset: number, text: string): void {
    const { length: start } = this.text
    this.#write(text)
    this.#pieces.push({ start, end: this.text.length, node, offset })
  }

  /** A blank line, so that no checker takes two blocks for one wrapped sentence. */
  #endParagraph(): void {
    if (this.text === '' || this.#lastCharacter === '\n\n') return
    this.text += this.#lastCharacter = '\n\n'
  }

  #write(text: string): void {
    this.text += text
    this.#lastCharacter = text.slice(-1)
  }
}
