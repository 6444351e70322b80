// What is stored, and how to read it whatever state it is in.

import type { CheckerOptions, CheckOptions } from 'emend'

/** Goes up when a field changes its meaning, and `parseSettings` then converts the older form. */
const VERSION = 1

export interface Settings {
  version: typeof VERSION
  paused: boolean
  /** Host names on which Emend is off. */
  offSites: string[]
  /** Host names on which a field's `spellcheck="false"` is overruled. */
  forcedSites: string[]
  dialect: NonNullable<CheckOptions['dialect']>
  sensitivity: NonNullable<CheckOptions['sensitivity']>
  backend: NonNullable<CheckerOptions['backend']>
  /** These three are the `Memory` of `emend/fields`. */
  words: string[]
  ignored: string[]
  muted: string[]
}

export type ListName = 'offSites' | 'forcedSites' | 'words' | 'ignored' | 'muted'

/** Beyond this many, the oldest ignored suggestions are forgotten. */
const MOST_IGNORED = 5000

/** Whatever is missing, damaged or from a later version gives way to the default. */
export function parseSettings(stored: unknown): Settings {
  const record = (stored ?? {}) as Record<string, unknown>
  const fields = record.version === VERSION ? record : {}
  return {
    version: VERSION,
    paused: fields.paused === true,
    offSites: strings(fields.offSites),
    forcedSites: strings(fields.forcedSites),
    dialect: oneOf(fields.dialect, 'any', 'us', 'gb', 'ca', 'au'),
    sensitivity: oneOf(fields.sensitivity, 'default', 'low', 'high'),
    backend: oneOf(fields.backend, 'auto', 'cpu', 'webgpu'),
    words: strings(fields.words),
    ignored: strings(fields.ignored).slice(-MOST_IGNORED),
    muted: strings(fields.muted),
  }
}

export function isFromLaterVersion(stored: unknown): boolean {
  const { version } = (stored ?? {}) as Record<string, unknown>
  return typeof version === 'number' && version > VERSION
}

/** The change that puts an entry in one of the lists, or takes it out. */
export function listing(list: ListName, entry: string, isListed: boolean) {
  return (settings: Settings): Partial<Settings> => ({
    [list]: [...settings[list].filter((each) => each !== entry), ...(isListed ? [entry] : [])],
  })
}

function strings(value: unknown): string[] {
  return Array.isArray(value) ? [...new Set(value.filter((each) => typeof each === 'string'))] : []
}

function oneOf<T extends string>(value: unknown, fallback: T, ...others: T[]): T {
  return others.find((each) => each === value) ?? fallback
}
