// A text is checked a passage at a time, so that the part at the caret need not wait for the rest.

import type { Span } from 'emend'
import type { Content } from './field/field.js'

/** A paragraph is cut at the first sure end of a sentence after this many characters. */
const USUAL_LENGTH = 400
/** With no such end in this many, it is cut at a space. */
const GREATEST_LENGTH = 4000

/** A blank line, or the stop after a word too long to be "Mr" or "Prof". */
const BOUNDARY = /\n[^\S\n]*\n\s*|[.!?](?<=\p{Ll}{5}.)\s+(?=\p{Lu})/gu

/** What people type in any field to mark words as not their own prose. */
const VERBATIM = new RegExp(
  [
    /^ {0,3}(```|~~~)[^`\n]*$[^]*?(?:^ {0,3}\1|$(?!\n))/, // a fenced block, closed or not yet
    /^ {0,3}>.*/, // a quoted line
    /`[^`\n]+`/, // code in a line
    /(?<!\w)@[\w-]+/, // a mention
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
)

export interface Passage extends Span {
  text: string
  /** Counted from the start of the passage. */
  protected: Span[]
}

/** The parts of a text that hold something to check, in order. */
export function passagesOf(content: Content): Passage[] {
  const verbatim = Array.from(content.text.matchAll(VERBATIM), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }))
  const guarded = merge([...content.protected, ...verbatim])

  return split(content.text).flatMap(({ start, end }) => {
    const text = content.text.slice(start, end).trimEnd()
    const span = { start, end: start + text.length }
    const inside = guarded
      .filter((each) => overlap(each, span))
      .map((each) => ({
        start: Math.max(each.start, start) - start,
        end: Math.min(each.end, span.end) - start,
      }))
    const isAllGuarded = inside.some((each) => each.end - each.start === text.length)
    return text === '' || isAllGuarded ? [] : [{ ...span, text, protected: inside }]
  })
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end
}

function split(text: string): Span[] {
  const spans: Span[] = []
  let start = 0
  function cutAt(end: number): void {
    while (end - start > GREATEST_LENGTH) {
      const window = text.slice(start, start + GREATEST_LENGTH)
      const length =
        window.lastIndexOf('\n') + 1 ||
        window.lastIndexOf(' ') + 1 ||
        window.replace(/[\ud800-\udbff]$/, '').length
      spans.push({ start, end: (start += length) })
    }
    spans.push({ start, end })
    start = end
  }

  for (const { 0: boundary, index } of text.matchAll(BOUNDARY)) {
    if (/\n\s*\n/.test(boundary) || index - start >= USUAL_LENGTH) cutAt(index + boundary.length)
  }
  cutAt(text.length)
  return spans
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = []
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else merged.push({ start, end })
  }
  return merged
}
