import { watchPasswordsIn } from './secrets.js'

const watchedRoots = new WeakSet<ShadowRoot>()

/** Calls `onFocus` with each element that gets the focus, however deep in shadow roots. */
export function watchFocus(onFocus: (element: Element) => void): void {
  /** A move of the focus within a shadow root is not seen from outside it, nor is a mutation. */
  function enter(host: EventTarget): ShadowRoot | null {
    const root = host instanceof HTMLElement ? shadowRootOf(host) : null
    if (root && !watchedRoots.has(root)) {
      watchedRoots.add(root)
      root.addEventListener('focusin', report, true)
      watchPasswordsIn(root)
    }
    return root
  }

  function report(): void {
    let element = document.activeElement
    for (let inner = element; inner; inner = enter(inner)?.activeElement ?? null) element = inner
    if (element) onFocus(element)
  }

  /** The press on "show password" comes before the change that it makes. */
  function enterPath(event: Event): void {
    event.composedPath().forEach(enter)
  }

  function listen(): void {
    // A field can become editable, or a whole frame get the focus, without a `focusin`.
    for (const type of ['focus', 'focusin', 'keydown']) addEventListener(type, report, true)
    addEventListener('pointerdown', enterPath, true)
  }

  listen()
  watchPasswordsIn(document)
  // Editors fill their frames with `document.open()`, which removes every listener.
  new MutationObserver(listen).observe(document, { childList: true })
  report()
}

/** Extensions may look into closed roots: Firefox has a property for it, and Chromium a function. */
function shadowRootOf(host: HTMLElement): ShadowRoot | null {
  if ('openOrClosedShadowRoot' in host) return host.openOrClosedShadowRoot as ShadowRoot | null
  return host.shadowRoot ?? ('dom' in chrome ? chrome.dom.openOrClosedShadowRoot(host) : null)
}
