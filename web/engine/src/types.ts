/** Where the network's layers run. */
export type Backend = 'cpu' | 'webgpu'

/** A half-open range of a string, in UTF-16 units. */
export interface Span {
  start: number
  end: number
}

/** Later versions may add categories. */
export type Category =
  | 'spelling'
  | 'article'
  | 'preposition'
  | 'agreement'
  | 'verb-form'
  | 'noun-number'
  | 'word-form'
  | 'confused-word'
  | 'missing-word'
  | 'extra-word'
  | 'word-order'
  | 'punctuation'
  | 'capitalization'
  | 'other'
  | (string & {})

/** One proposed change. Its range is never empty: an insertion takes in a neighbouring word. */
export interface Suggestion extends Span {
  /** The text in the range. */
  original: string
  /** Up to five, best first. Empty only for a misspelling with no candidate. */
  replacements: string[]
  category: Category
  /** One short, plain sentence. */
  message: string
  /** From 0 to 1. */
  confidence: number
}

export interface CheckOptions {
  /** Drops the check, which then rejects with the signal's reason. */
  signal?: AbortSignal
  /** With `markdown`, only the prose is checked, and no fix changes the markup. */
  syntax?: 'plain' | 'markdown'
  /** Ranges that no suggestion may touch. */
  protected?: readonly Span[]
  dialect?: 'any' | 'us' | 'gb' | 'ca' | 'au'
  sensitivity?: 'low' | 'default' | 'high'
  /** Words to accept as correctly spelt. */
  words?: readonly string[]
}

/** How much of the model has arrived, in bytes. */
export interface Progress {
  loaded: number
  total: number
}

export interface CheckerOptions {
  /** `auto`, the default, starts on the CPU, and moves to WebGPU if that proves faster. */
  backend?: Backend | 'auto'
  /** How many cores a long text may use. By default all, up to four. */
  threads?: number
  /** The folder that holds `manifest.json`. By default, the package's own model. */
  modelUrl?: string | URL
  /** Called while the model arrives. It starts again from zero if the engine has to reload. */
  onProgress?: (progress: Progress) => void
  /** Called when `auto` has changed `checker.backend`. */
  onBackendChange?: (backend: Backend) => void
}

export interface Checker {
  /** The back end in use. */
  readonly backend: Backend
  /** Resolves to suggestions that are sorted and never overlap. */
  check(text: string, options?: CheckOptions): Promise<Suggestion[]>
  /** Frees the model. Unanswered and later checks reject. */
  dispose(): void
}
