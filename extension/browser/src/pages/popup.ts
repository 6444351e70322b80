import { siteOfTab } from '../protocol.js'
import { watchSettings } from '../storage.js'
import { bindChoice, bindListing, find, save } from './controls.js'

const pause = find('pause', HTMLInputElement)
pause.addEventListener('change', () => save(() => ({ paused: pause.checked })))
void watchSettings(({ paused }) => (pause.checked = paused))

bindChoice('dialect')
bindChoice('sensitivity')
find('options', HTMLElement).addEventListener('click', () => void chrome.runtime.openOptionsPage())

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true })
const site = await siteOfTab(tab?.id)
if (site) {
  find('site', HTMLElement).textContent = site
  bindListing(find('site-on', HTMLInputElement), 'offSites', site, 'unless listed')
  bindListing(find('site-forced', HTMLInputElement), 'forcedSites', site, 'when listed')
}
find(site ? 'this-site' : 'no-site', HTMLElement).hidden = false
