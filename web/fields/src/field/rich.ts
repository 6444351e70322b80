import type { Span } from 'emend'
import { type Change, shiftOffset } from '../change.js'
import { overlap } from '../passages.js'
import { hasFocus, rootOf, typeText, watchLayout } from './dom.js'
import type { Content, Field, Ruler } from './field.js'
import { Outline, type Point } from './outline.js'
import { type Role, roleOf } from './roles.js'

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
    return (span) => outline.rangesOf(span).flatMap((range) => Array.from(range.getClientRects()))
  }

  async edit(change: Change): Promise<void> {
    const content = this.read()
    // An editor that has just got the focus puts its own selection back.
    await editorCatchesUp()
    const target = this.#pointsFor(change)
    if (!target || this.read() !== content || !hasFocus(this.element)) return
    const restoreCaret = this.#bookmark()

    // A key pressed in the next instant must not overwrite what we have selected.
    const waiting = new AbortController()
    const giveWay = () => {
      waiting.abort()
      restoreCaret()
    }
    for (const type of ['keydown', 'pointerdown', 'compositionstart']) {
      addEventListener(type, giveWay, { capture: true, signal: waiting.signal })
    }
    this.#select(...target)
    await editorCatchesUp()
    if (waiting.signal.aborted) return
    waiting.abort()

    const { start, end } = this.selection()
    if (this.read() !== content || !hasFocus(this.element)) return
    if (start === change.start && end === change.end) this.#type(change.text)
    await editorCatchesUp()
    if (hasFocus(this.element)) restoreCaret(this.read() === content ? undefined : change)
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
    document.addEventListener('selectionchange', onChange, { signal })
    watchLayout(this.element, onChange, signal)
  }

  /** An editor with its own document takes the event and cancels it. The rest read the DOM. */
  #type(text: string): void {
    const ends = this.#selectedPoints()
    if (!ends) return
    const [{ node: startContainer, offset: startOffset }, { node, offset }] = ends
    const event = new InputEvent('beforeinput', {
      inputType: text === '' ? 'deleteContentBackward' : 'insertReplacementText',
      data: text === '' ? null : text,
      targetRanges: [
        new StaticRange({ startContainer, startOffset, endContainer: node, endOffset: offset }),
      ],
      bubbles: true,
      cancelable: true,
      composed: true,
    })
    const content = this.read()
    if (this.element.dispatchEvent(event) && this.read() === content) typeText(text)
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
      if (anchor && focus) this.#select(anchor, focus)
    }
  }

  #select(anchor: Point, focus: Point): void {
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

/** Editors learn of a selection from an event, and many draw a change only in the next frame. */
async function editorCatchesUp(): Promise<void> {
  await new Promise((resolve) => requestAnimationFrame(resolve))
  await new Promise((resolve) => setTimeout(resolve, 20))
}
