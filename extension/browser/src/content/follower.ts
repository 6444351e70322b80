import { attach, type Attached } from 'emend/fields'
import { askBackground } from '../protocol.js'
import { remoteCheck } from '../remote-check.js'
import type { Settings } from '../settings.js'
import { watchSettings } from '../storage.js'
import { fieldAt, isEligible, isWorthChecking } from './eligibility.js'
import { isSecret } from './secrets.js'
import { sitesOfFrame } from './site.js'

/** Keeps Emend on the field that was used last, so that a long-lived page does not pile them up. */
export class Follower {
  #field: HTMLElement | undefined
  #attached: Attached | undefined
  #known: { settings: Settings; sites: string[] } | undefined
  #hasAskedForSettings = false
  /** A page can turn a field into a secret one after it got the focus. */
  readonly #guard = new MutationObserver(() => {
    if (this.#field && isSecret(this.#field)) this.#detach()
  })

  follow(element: Element): void {
    const field = fieldAt(element)
    if (!field || (field === this.#field && this.#attached)) return
    this.#detach()
    this.#field = field
    // Most frames never have a field focused, and need not read the settings at all.
    if (!this.#hasAskedForSettings) {
      this.#hasAskedForSettings = true
      this.#load().catch(() => (this.#hasAskedForSettings = false))
    }
    this.#reconsider()
  }

  async #load(): Promise<void> {
    const sites = await sitesOfFrame()
    await watchSettings((settings) => {
      const wasForced = this.#isListedIn('forcedSites')
      this.#known = { settings, sites }
      if (wasForced !== this.#isListedIn('forcedSites')) this.#detach()
      this.#reconsider()
    })
  }

  #reconsider(): void {
    const field = this.#field
    const settings = this.#known?.settings
    if (!field || !settings) return
    if (settings.paused || this.#isListedIn('offSites') || !isInstalled()) {
      this.#detach()
    } else if (this.#attached) {
      this.#attached.recheck(settings)
    } else if (fieldAt(field) && isEligible(field, this.#isListedIn('forcedSites'))) {
      this.#attach(field, settings)
    }
  }

  #attach(field: HTMLElement, initial: Settings): void {
    this.#guard.observe(field, { attributes: true })
    this.#attached = attach(
      field,
      {
        check: async (text, options) => {
          if (isSecret(field) || !isInstalled()) this.#detach()
          if (!this.#attached || !isWorthChecking(field, text)) return []
          return remoteCheck(text, this.#known?.settings ?? initial, options)
        },
      },
      {
        memory: initial,
        shadowMode: 'closed',
        onRemember(list, entry) {
          askBackground({ type: 'remember', list, entry }).catch((error: unknown) => {
            console.warn('Emend could not save this choice.', error)
          })
        },
      },
    )
  }

  #detach(): void {
    this.#guard.disconnect()
    this.#attached?.()
    this.#attached = undefined
  }

  #isListedIn(list: 'offSites' | 'forcedSites'): boolean {
    const known = this.#known
    return known?.sites.some((site) => known.settings[list].includes(site)) ?? false
  }
}

/** Chromium leaves a content script running after its extension is updated or removed. */
function isInstalled(): boolean {
  return Boolean((chrome as Partial<typeof chrome>).runtime?.id)
}
