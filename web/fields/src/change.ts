// How a text changed, and what becomes of positions in it.

import type { Span, Suggestion } from 'emend'

/** The range of the old text that gave way to `text`. */
export interface Change extends Span {
  text: string
}

/** One change that turns `before` into `after`. Events cannot be relied on to describe it. */
export function changeBetween(before: string, after: string): Change {
  const { head, tail } = commonEnds(before, after)
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) }
}

/** The least that must change for a fix, in whole characters, since no selection can split one. */
export function changeForFix({ start, original }: Suggestion, replacement: string): Change {
  const before = graphemes(original)
  const after = graphemes(replacement)
  const { head, tail: shared } = commonEnds(before, after)
  // "rains always" and "pours" end alike by chance, and that "s" may be formatted otherwise.
  const spansWords = /\s/.test(before.slice(head, before.length - shared).join(''))
  const splitsWord = (tail: number) =>
    tail > 0 && [before.at(-tail - 1), before.at(-tail)].every((it) => /\p{L}/u.test(it ?? ''))
  let tail = shared
  while (spansWords && splitsWord(tail)) tail--
  return {
    start: start + before.slice(0, head).join('').length,
    end: start + before.slice(0, before.length - tail).join('').length,
    text: after.slice(head, after.length - tail).join(''),
  }
}

export function applyChange(text: string, change: Change): string {
  return text.slice(0, change.start) + change.text + text.slice(change.end)
}

/** Where an offset is after a change. One that the change touches goes to its end. */
export function shiftOffset(offset: number, change: Change): number {
  return offset < change.start ? offset : Math.max(offset, change.end) + growth(change)
}

/** Moves suggestions along with a change that gave `newText`, and drops those it has spoilt. */
export function shiftSuggestions(
  suggestions: readonly Suggestion[],
  change: Change,
  newText: string,
): Suggestion[] {
  // Anything but a space against a word makes it another word: "work" + "s" needs no second "s".
  const isGap = (offset: number) => newText.charAt(offset).trim() === ''

  return suggestions.flatMap((suggestion) => {
    if (suggestion.end <= change.start) {
      return suggestion.end < change.start || isGap(suggestion.end) ? [suggestion] : []
    }
    if (suggestion.start >= change.end) {
      const start = suggestion.start + growth(change)
      const moved = { ...suggestion, start, end: suggestion.end + growth(change) }
      return suggestion.start > change.end || isGap(start - 1) ? [moved] : []
    }
    return []
  })
}

function growth({ start, end, text }: Change): number {
  return text.length - (end - start)
}

/** Long strings are compared this many units at a time, which is far quicker than one by one. */
const STRIDE = 512

/** How many items two sequences share at their start, and how many more at their end. */
export function commonEnds(
  a: ArrayLike<string>,
  b: ArrayLike<string>,
): { head: number; tail: number } {
  const most = Math.min(a.length, b.length)
  const shareStride = (inA: number, inB: number) =>
    typeof a === 'string' &&
    typeof b === 'string' &&
    a.slice(inA, inA + STRIDE) === b.slice(inB, inB + STRIDE)
  let head = 0
  while (head + STRIDE <= most && shareStride(head, head)) head += STRIDE
  while (head < most && a[head] === b[head]) head++
  let tail = 0
  while (
    head + tail + STRIDE <= most &&
    shareStride(a.length - tail - STRIDE, b.length - tail - STRIDE)
  )
    tail += STRIDE
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++
  return { head, tail }
}

function graphemes(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
}
