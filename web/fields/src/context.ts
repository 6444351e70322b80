import type { Span } from 'emend'

/** No neighbour is longer than this, so an address or a text without spaces stays short. */
const REACH = 24

/** The word before a span and the word after it, on the same line, with the spaces between. */
export function contextOf({ start, end }: Span, text: string): { before: string; after: string } {
  return {
    before: /(?<!\S)\S+ *$/.exec(text.slice(Math.max(0, start - REACH), start))?.[0] ?? '',
    after: /^ *\S+/.exec(text.slice(end, end + REACH))?.[0] ?? '',
  }
}
