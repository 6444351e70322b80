import type { Span } from 'emend'
import type { Change } from '../change.js'

export interface Content {
  text: string
  /** What the editor marks as not the user's prose, such as code and mentions. */
  protected: readonly Span[]
}

/** What a drawing is to show. */
export interface Sight {
  /** The visible part of the field. */
  view: DOMRect
  /** Only typing has happened since the last drawing, and a thorough one follows when it stops. */
  isMidTyping: boolean
}

export interface Ruler {
  /** The part of the text that it can measure, which includes all that is in view. */
  reach: Span
  /** The box of each line that a span covers, in viewport coordinates. */
  boxesOf(span: Span): DOMRect[]
}

/** A kind of text field. Everything else in this package works on any of them. */
export interface Field {
  readonly element: HTMLElement
  /** Returns the same object for as long as the content is the same. */
  read(): Content
  selection(): Span
  /** Good until the layout next changes. A field may keep hidden elements in `workshop`. */
  ruler(workshop: HTMLElement, sight: Sight): Ruler
  /** Takes the focus back, with the caret where it was and without scrolling. */
  focus(): void
  /**
   * Makes the change as if it were typed, so that undo and the page's own scripts see it. The field
   * must have the focus. The page may refuse the change, so read the result.
   */
  edit(change: Change): Promise<void>
  /** Calls `onChange` whenever the text or the selection may have changed, until the signal. */
  watch(onChange: () => void, signal: AbortSignal): void
}
