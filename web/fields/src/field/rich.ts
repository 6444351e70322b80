import type { Span } from 'emend'
import { type Change, shiftOffset } from '../change.js'
import { overlap } from '../passages.js'
import { hasFocus, rootOf } from './dom.js'
import type { Content, Field, Ruler } from './field.js'
import { reportCorrection, typeOver } from './keystroke.js'
import { Outline, type Point } from './outline.js'
import { type Role, roleOf } from './roles.js'
import { guardSpaces } from './spaces.js'

/** How many times to wait for an editor before taking its silence as a refusal. */
const PATIENCE = 10

/** An editable element, whether the browser edits it or an editor with a document of its own. */
export class RichField implements Field {
  readonly element: HTMLElement
  readonly #mutations = new MutationObserver((records) => {
    this.#forget(records)
    this.#onChange?.()
  })
  /** Working out a role takes computed styles, which are too slow for each key press. */
  readonly #roles = new WeakMap<Element, Role>()
  #outline: Outline | undefined
  #content: Content = { text: '', protected: [] }
  #onChange: (() => void) | undefined
  /** Some editors clear the selection when the focus moves to the card. */
  #leftAt: { content: Content; restoreCaret: () => void } | undefined

  constructor(element: HTMLElement) {
    this.element = element
  }

  read(): Content {
    this.#currentOutline()
    return this.#content
  }

  selection(): Span {
    const ends = this.#selectedPoints()
    if (!ends) return { start: 0, end: 0 }
    const outline = this.#currentOutline()
    const [anchor, focus] = [outline.offsetAt(ends[0]), outline.offsetAt(ends[1])]
    return { start: Math.min(anchor, focus), end: Math.max(anchor, focus) }
  }

  ruler(): Ruler {
    const outline = this.#currentOutline()
    return {
      reach: { start: 0, end: outline.text.length },
      boxesOf: (span) => outline.rangesOf(span).flatMap((it) => Array.from(it.getClientRects())),
    }
  }

  focus(): void {
    if (hasFocus(this.element)) return
    const restoreCaret =
      this.#leftAt?.content === this.read() ? this.#leftAt.restoreCaret : undefined
    this.element.focus({ preventScroll: true })
    restoreCaret?.()
  }

  async edit(change: Change): Promise<void> {
    const content = this.read()
    const isUnchanged = () => this.read() === content
    // An editor that has just got the focus puts its own selection back.
    await editorCatchesUp()
    if (!isUnchanged() || !hasFocus(this.element) || !this.#pointsFor(change)) return
    const bookmark = this.#bookmark()
    const restoreCaret = () => bookmark(isUnchanged() ? undefined : change)

    // A key pressed in the next instants must not land where we have put the selection.
    const turn = new AbortController()
    const giveWay = ({ isTrusted }: Event) => {
      if (!isTrusted) return
      turn.abort()
      restoreCaret()
    }
    for (const type of ['keydown', 'pointerdown', 'compositionstart']) {
      addEventListener(type, giveWay, { capture: true, signal: turn.signal })
    }
    const isOurTurn = () => !turn.signal.aborted && hasFocus(this.element)
    const mayType = () => isOurTurn() && isUnchanged()

    try {
      await this.#insist(() => this.#select(this.#pointsFor(change)), mayType)
      if (mayType() && isSameSpan(this.selection(), change)) {
        this.#type(change)
        for (let wait = 0; wait < PATIENCE && (wait === 0 || mayType()); wait++) {
          await editorCatchesUp()
        }
      }
      await this.#insist(restoreCaret, isOurTurn)
    } finally {
      turn.abort()
    }
  }

  watch(onChange: () => void, signal: AbortSignal): void {
    this.#onChange = onChange
    this.#mutations.observe(this.element, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['class', 'style', 'hidden', 'contenteditable', 'spellcheck'],
    })
    signal.addEventListener('abort', () => this.#mutations.disconnect())
    const remember = () => (this.#leftAt = { content: this.read(), restoreCaret: this.#bookmark() })
    this.element.addEventListener('blur', remember, { capture: true, signal })
    document.addEventListener('selectionchange', onChange, { signal })
  }

  /** An editor that redraws before it has heard of a selection puts its old one back. */
  async #insist(select: () => void, mayGoOn: () => boolean): Promise<void> {
    for (let attempt = 0; attempt < PATIENCE && mayGoOn(); attempt++) {
      select()
      const wanted = this.selection()
      await editorCatchesUp()
      if (isSameSpan(this.selection(), wanted)) return
    }
  }

  #type(change: Change): void {
    const ends = this.#selectedPoints()
    if (!ends) return
    const [{ node: startContainer, offset: startOffset }, { node, offset }] = ends
    const selected = { startContainer, startOffset, endContainer: node, endOffset: offset }
    const content = this.read()
    const restoreSpaces = guardSpaces(this.#currentOutline(), change)
    const typist = typeOver(this.element, selected, change.text, () => this.read() === content)
    if (typist === 'editor') return
    reportCorrection(this.element)
    restoreSpaces(this.#currentOutline())
  }

  /** Nothing, if the change would reach over a line's end or into something protected. */
  #pointsFor(change: Change): [Point, Point] | undefined {
    const outline = this.#currentOutline()
    const isOffLimits =
      (outline.text.slice(change.start, change.end) + change.text).includes('\n') ||
      outline.protected.some((span) => overlap(span, change))
    // New letters take the formatting of the word that they join.
    const joinsNext =
      outline.protected.some(({ end }) => end === change.start) ||
      (/\S$/.test(change.text) && /\s/.test(outline.text.charAt(change.start - 1)))
    const isInsertion = change.start === change.end
    const start = outline.pointAt(change.start, isInsertion && !joinsNext ? 'before' : 'after')
    const end = isInsertion ? start : outline.pointAt(change.end, 'before')
    return start && end && !isOffLimits ? [start, end] : undefined
  }

  /** Returns the way to put the selection back where it is now, allowing for a change. */
  #bookmark(): (change?: Change) => void {
    const before = this.#currentOutline()
    const marks = this.#selectedPoints()?.map((point) => {
      const offset = before.offsetAt(point)
      // An empty paragraph has no text, so only its node can lead back to it.
      return { point, offset, isInText: point.node.textContent?.replace(/\ufeff/g, '') !== '' }
    })
    return (change) => {
      const outline = this.#currentOutline()
      const [anchor, focus] = (marks ?? []).map(({ point, offset, isInText }) =>
        point.node.isConnected && !isInText
          ? point
          : outline.pointAt(change ? shiftOffset(offset, change) : offset, 'before'),
      )
      this.#select(anchor && focus && [anchor, focus])
    }
  }

  #select(ends: [anchor: Point, focus: Point] | undefined): void {
    if (!ends) return
    const [anchor, focus] = ends
    this.#domSelection()?.setBaseAndExtent(anchor.node, anchor.offset, focus.node, focus.offset)
  }

  #selectedPoints(): [anchor: Point, focus: Point] | undefined {
    const selection = this.#domSelection()
    if (!selection?.anchorNode || !selection.focusNode) return undefined
    const { anchorNode, anchorOffset, focusNode, focusOffset } = selection
    if (!this.element.contains(anchorNode) || !this.element.contains(focusNode)) return undefined
    return [
      { node: anchorNode, offset: anchorOffset },
      { node: focusNode, offset: focusOffset },
    ]
  }

  /** Chromium keeps a shadow root's selection on the root, and Firefox on the document. */
  #domSelection(): Selection | null {
    const root: Partial<Pick<Document, 'getSelection' | 'nodeType'>> = rootOf(this.element)
    return root.getSelection?.() ?? document.getSelection()
  }

  #currentOutline(): Outline {
    this.#forget(this.#mutations.takeRecords())
    if (this.#outline) return this.#outline

    const outline = new Outline(this.element, (element) => {
      const role = this.#roles.get(element) ?? roleOf(element, this.element)
      this.#roles.set(element, role)
      return role
    })
    const isSame =
      outline.text === this.#content.text &&
      JSON.stringify(outline.protected) === JSON.stringify(this.#content.protected)
    if (!isSame) this.#content = { text: outline.text, protected: outline.protected }
    return (this.#outline = outline)
  }

  #forget(records: MutationRecord[]): void {
    if (records.length > 0) this.#outline = undefined
    for (const { type, target } of records) {
      if (type === 'attributes') this.#roles.delete(target as Element)
    }
  }
}

function isSameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end
}

/** Editors learn of a selection from an event, and many draw a change only in the next frame. */
async function editorCatchesUp(): Promise<void> {
  await new Promise((resolve) => requestAnimationFrame(resolve))
  await new Promise((resolve) => setTimeout(resolve, 20))
}
