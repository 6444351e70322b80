import type { Span } from 'emend'
import type { Change } from './change.js'

/** A kind of text field. Everything else in this package works on any of them. */
export interface Field {
  readonly element: HTMLElement
  text(): string
  selection(): Span
  /** For each span, the visible part of each line that it covers, in viewport coordinates. */
  measure(spans: readonly Span[]): DOMRect[][]
  /** Makes the change as if it were typed, so that undo and the page's own scripts see it. */
  edit(change: Change): void
  /** Calls `onMove` whenever the text may have moved on the screen. Returns the way to stop. */
  watchLayout(onMove: () => void): () => void
}
