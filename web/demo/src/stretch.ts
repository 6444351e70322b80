/** Text that stays, and then one change. A run of these covers a whole text. */
export interface Stretch {
  kept: string
  removed: string
  added: string
}

/** What the translator's worker says to a text. */
export type Translated = { stretches: Stretch[] } | { failure: string }
