import type { Category, Suggestion } from 'emend'

/** What the user has said they do not want to see. */
export interface Memory {
  /** The personal dictionary. */
  words: readonly string[]
  /** A hash for each suggestion that was ignored. */
  ignored: readonly string[]
  /** The kinds that are turned off. */
  muted: readonly Category[]
}

export interface AttachOptions {
  memory?: Memory
  /** The user has added an entry to one of the memory's lists. Store it to make it last. */
  onRemember?: (list: keyof Memory, entry: string) => void
  /** The text, or the suggestions shown for it, have changed. */
  onSuggestions?: (text: string, suggestions: readonly Suggestion[]) => void
  /** Shows the list of suggestions in this element, in place of the counter on the field. */
  list?: HTMLElement
  /** `closed` hides what is drawn from the page's scripts. The default is `open`. */
  shadowMode?: ShadowRootMode
}

export interface Attached {
  /** Removes everything that `attach` added. */
  (): void
  /** Checks the text afresh, for when the memory or the checker's settings have changed. */
  recheck(memory?: Memory): void
}
