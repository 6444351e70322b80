// The one element that we add to a page. It exists only while it has something in it.

import css from './overlay.css'

let root: ShadowRoot | undefined

/** Puts a part of our interface in the overlay, on behalf of a field. */
export function addToOverlay(part: HTMLElement, field: Element): void {
  root ??= createRoot()
  if (part.parentNode !== root) root.append(part)
  if (!root.host.matches(':popover-open')) raiseOverlay(field)
}

export function removeFromOverlay(part: HTMLElement): void {
  part.remove()
  if (root?.childElementCount === 0) {
    root.host.remove()
    root = undefined
  }
}

/** Brings the overlay in front of whatever holds this field. */
export function raiseOverlay(field: Element): void {
  if (!root) return
  const host = root.host as HTMLElement
  // Outside a modal dialog nothing can be clicked, and a click outside a popover closes it.
  // Elsewhere we keep out of the body, which frameworks expect to have to themselves.
  const parent = field.closest(':modal, :popover-open') ?? document.documentElement
  if (host.parentNode !== parent) parent.append(host)
  // The top layer is above every z-index, and stacks in the order of showing.
  host.togglePopover(false)
  host.togglePopover(true)
}

/** Whether this is the overlay, which is all that the page's events see of anything in it. */
export function isOverlay(target: EventTarget | null): boolean {
  return target === root?.host
}

function createRoot(): ShadowRoot {
  const host = document.createElement('emend-overlay')
  host.popover = 'manual'
  const shadow = host.attachShadow({ mode: 'open' })
  // Unlike a <style> element, a constructed sheet is allowed under any content security policy.
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(css)
  shadow.adoptedStyleSheets = [sheet]
  return shadow
}
