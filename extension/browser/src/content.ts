// Runs in every frame, and does nothing until a text area gets the focus.

import { attach } from 'emend/fields'
import { isEligible } from './eligibility.js'
import { remoteCheck } from './remote-check.js'

/** Only the field that was used last, so that a long-lived page does not pile them up. */
let attached: { field: HTMLTextAreaElement; detach: () => void } | undefined

function follow(target: unknown): void {
  if (!(target instanceof HTMLTextAreaElement) || target === attached?.field) return
  if (!isEligible(target)) return

  attached?.detach()
  const detach = attach(target, {
    // A page can turn a field into a secret one after it got the focus.
    check: async (text, options) => (isEligible(target) ? remoteCheck(text, options?.signal) : []),
  })
  attached = { field: target, detach }
}

function focusedElement(): Element | null {
  let element = document.activeElement
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement
  return element
}

// A move of the focus within one shadow root is not seen from outside, but the typing after it is.
for (const type of ['focusin', 'input']) {
  addEventListener(type, (event) => follow(event.composedPath()[0]), { capture: true })
}
follow(focusedElement())
