// What every kind of field needs from the DOM, through any shadow roots.

import { autoUpdate } from '@floating-ui/dom'

export function rootOf(node: Node): Document | ShadowRoot {
  return node.getRootNode() as Document | ShadowRoot
}

export function hasFocus(element: Element): boolean {
  return rootOf(element).activeElement === element
}

/** The elements that this one is drawn inside, nearest first. */
export function* ancestorsOf(element: Element): Generator<Element> {
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host
  if (!parent) return
  yield parent
  yield* ancestorsOf(parent)
}

/** The part of an element that neither the window nor a scrolling box cuts off. */
export function visiblePart(element: Element): DOMRect {
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement
  let part = intersect(
    element.getBoundingClientRect(),
    new DOMRect(0, 0, clientWidth, clientHeight),
  )
  let { position } = getComputedStyle(element)
  for (const ancestor of ancestorsOf(element)) {
    if (position === 'fixed' || ancestor === document.body) break
    if (ancestor === document.documentElement) break
    const style = getComputedStyle(ancestor)
    if (position === 'absolute' && style.position === 'static') continue
    position = style.position
    if (style.overflow !== 'visible' && !['contents', 'inline'].includes(style.display)) {
      part = intersect(part, ancestor.getBoundingClientRect())
    }
  }
  return part
}

export function intersect(a: DOMRect, b: DOMRect): DOMRect {
  const left = Math.max(a.left, b.left)
  const top = Math.max(a.top, b.top)
  const width = Math.max(0, Math.min(a.right, b.right) - left)
  return new DOMRect(left, top, width, Math.max(0, Math.min(a.bottom, b.bottom) - top))
}

/** Calls `onMove` when the element or what is in it scrolls, shifts, resizes or gets its font. */
export function watchLayout(element: HTMLElement, onMove: () => void, signal: AbortSignal): void {
  element.addEventListener('scroll', onMove, { passive: true, capture: true, signal })
  document.fonts.addEventListener('loadingdone', onMove, { signal })
  // A dialog that slides in is measured on its way, and nothing else says that it has arrived.
  for (const type of ['transitionend', 'animationend']) {
    document.addEventListener(type, onMove, { signal })
  }
  signal.addEventListener('abort', autoUpdate(element, element, onMove))
}

/** Replaces the selection in the focused field. */
export function typeText(text: string): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else keeps undo working
  document.execCommand(text === '' ? 'delete' : 'insertText', false, text)
}
