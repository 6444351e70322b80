// The settings live in `storage.local`, which unlike `storage.sync` stays on the device.

import { isFromLaterVersion, parseSettings, type Settings } from './settings.js'

export async function loadSettings(): Promise<Settings> {
  const { settings } = await chrome.storage.local.get('settings')
  return parseSettings(settings)
}

/** Calls `listener` with the settings now, and again after each change. */
export async function watchSettings(listener: (settings: Settings) => void): Promise<void> {
  chrome.storage.onChanged.addListener(({ settings }) => {
    if (settings) listener(parseSettings(settings.newValue))
  })
  listener(await loadSettings())
}

/** Not for content scripts: their locks are the page's, so they ask the background instead. */
export async function updateSettings(
  change: (current: Settings) => Partial<Settings>,
): Promise<void> {
  await navigator.locks.request('settings', async () => {
    const { settings: stored } = await chrome.storage.local.get('settings')
    if (isFromLaterVersion(stored)) {
      throw new Error('The settings were saved by a newer version of Emend. Please update it.')
    }
    const current = parseSettings(stored)
    await chrome.storage.local.set({ settings: parseSettings({ ...current, ...change(current) }) })
  })
}
