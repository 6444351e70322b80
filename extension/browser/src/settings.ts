import type { CheckerOptions } from 'emend'

/** Kept in `chrome.storage.local` under the key `settings`. */
export interface Settings {
  /** Goes up when a field changes its meaning, and `parseSettings` then converts the older form. */
  version: 1
  backend: NonNullable<CheckerOptions['backend']>
}

const DEFAULTS: Settings = { version: 1, backend: 'auto' }

export async function loadSettings(): Promise<Settings> {
  const { settings } = await chrome.storage.local.get('settings')
  return parseSettings(settings)
}

/** Whatever is missing, damaged or from a later version gives way to the default. */
export function parseSettings(stored: unknown): Settings {
  const { version, backend } = (stored ?? {}) as Record<string, unknown>
  if (version !== DEFAULTS.version) return DEFAULTS
  return {
    version,
    backend: backend === 'cpu' || backend === 'webgpu' ? backend : DEFAULTS.backend,
  }
}
