import type { Suggestion } from 'emend'

/** Reads "He [go] home" as a text, and a suggestion for each bracketed part. */
export function marked(
  fixture: string,
  fields: Partial<Suggestion> = {},
): { text: string; suggestions: Suggestion[] } {
  let text = ''
  const suggestions: Suggestion[] = []
  for (const [index, part] of fixture.split(/[[\]]/).entries()) {
    if (index % 2 === 1) suggestions.push({ ...suggestionAt(text.length, part), ...fields })
    text += part
  }
  return { text, suggestions }
}

export function suggestionAt(start: number, original: string): Suggestion {
  const end = start + original.length
  return { start, end, original, replacements: [], category: 'other', message: '', confidence: 1 }
}
