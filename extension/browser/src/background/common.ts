import { failure, siteOfTab, type ToBackground } from '../protocol.js'
import { listing } from '../settings.js'
import { updateSettings, watchSettings } from '../storage.js'

/** What the background does in every browser. `wake` resolves once an engine is listening. */
export function runBackground(wake: () => Promise<void>): void {
  async function answer(message: ToBackground, tabId?: number): Promise<string | undefined> {
    if (message.type === 'top-site') return siteOfTab(tabId)
    if (message.type === 'wake') await wake()
    else await updateSettings(listing(message.list, message.entry, true))
    return undefined
  }

  chrome.runtime.onMessage.addListener((message: ToBackground, sender, reply) => {
    void answer(message, sender.tab?.id)
      .then((value) => ({ value }), failure)
      .then(reply)
    // Keeps the channel open for the late reply.
    return true
  })

  chrome.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === 'install') void chrome.tabs.create({ url: 'welcome.html' })
  })

  // The badge is lost when the browser closes, and only a listener gets this script run at start.
  chrome.runtime.onStartup.addListener(() => undefined)
  void watchSettings(({ paused }) => {
    void chrome.action.setBadgeBackgroundColor({ color: '#59626f' })
    void chrome.action.setBadgeText({ text: paused ? 'off' : '' })
  })
}
