import { failure } from '../protocol.js'
import { remoteCheck } from '../remote-check.js'
import { parseSettings } from '../settings.js'
import { loadSettings, updateSettings, watchSettings } from '../storage.js'
import { bindChoice, bindListing, find, save, showRemovable } from './controls.js'
import { bindDictionary } from './dictionary-editor.js'

bindChoice('dialect')
bindChoice('sensitivity')
bindDictionary()
for (const box of find('kinds', HTMLElement).querySelectorAll('input')) {
  bindListing(box, 'muted', box.value, 'unless listed')
}

const backend = find('backend', HTMLSelectElement)
backend.addEventListener('change', () => void tryBackend())

/** A back end that this device lacks would leave every field unchecked, so it is tried first. */
async function tryBackend(): Promise<void> {
  const report = find('backend-report', HTMLElement)
  const current = await loadSettings()
  const wanted = parseSettings({ ...current, backend: backend.value })
  backend.disabled = true
  report.textContent = 'Starting…'
  try {
    await remoteCheck('It works.', wanted)
    await updateSettings(() => ({ backend: wanted.backend }))
    report.textContent = 'It works on this device.'
  } catch (error) {
    backend.value = current.backend
    report.textContent = failure(error).error
  }
  backend.disabled = false
  backend.focus()
}

const reset = find('reset-ignored', HTMLButtonElement)
reset.addEventListener('click', () => save(() => ({ ignored: [] })))

void watchSettings((settings) => {
  const { length } = settings.ignored
  backend.value = settings.backend
  reset.disabled = length === 0
  find('ignored', HTMLElement).textContent =
    length === 1 ? '1 suggestion is ignored' : `${length || 'No'} suggestions are ignored`
  showRemovable(find('off-sites', HTMLElement), 'offSites', settings.offSites)
  showRemovable(find('forced-sites', HTMLElement), 'forcedSites', settings.forcedSites)
})
