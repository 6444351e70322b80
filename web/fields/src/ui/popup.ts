import { computePosition, flip, offset, type Placement, shift, size } from '@floating-ui/dom'
import { create, createButton } from './elements.js'

/** Between a popup and its anchor, and between it and the edge of the window, in pixels. */
const GAP = 8

/** The frame of the card and of the list. It takes the focus only when `focus` is called. */
export class Popup {
  readonly element: HTMLElement
  readonly #onDismiss: () => void

  constructor(label: string, content: HTMLElement, onDismiss: () => void) {
    const close = createButton('close', '', onDismiss)
    close.ariaLabel = 'Close'
    const popup = (this.element = create('div', 'popup', content, close))
    this.#onDismiss = onDismiss
    popup.role = 'dialog'
    popup.ariaLabel = label
    popup.addEventListener('mousedown', (event) => event.preventDefault())
    popup.addEventListener('keydown', (event) => this.#onKey(event))
  }

  get hasFocus(): boolean {
    return this.element.matches(':focus-within')
  }

  focus(): void {
    this.element.querySelector('button')?.focus({ preventScroll: true })
  }

  place(anchor: DOMRect, placement: Placement): void {
    void computePosition({ getBoundingClientRect: () => anchor }, this.element, {
      strategy: 'fixed',
      placement,
      middleware: [
        offset(GAP),
        flip({ padding: GAP, crossAxis: false, flipAlignment: false }),
        size({
          padding: GAP,
          apply: ({ availableHeight }) =>
            this.element.style.setProperty('--room', `${availableHeight}px`),
        }),
        // A small frame may have room on neither side. Covering the word beats being cut off.
        shift({ padding: GAP, crossAxis: true }),
      ],
    }).then(({ x, y }) => {
      this.element.style.left = `${x}px`
      this.element.style.top = `${y}px`
    })
  }

  #onKey(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      Tab: event.shiftKey ? -1 : 1,
      ArrowDown: 1,
      ArrowUp: -1,
    }
    const step = steps[event.key]
    if (event.key === 'Escape') {
      event.preventDefault()
      this.#onDismiss()
    } else if (step) {
      // The overlay comes last in the page, so the browser's own order would lead far away.
      event.preventDefault()
      const buttons = Array.from(this.element.querySelectorAll('button'))
      const current = buttons.findIndex((button) => button === event.target)
      buttons.at((current + step) % buttons.length)?.focus()
    }
  }
}
