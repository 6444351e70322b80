import { ancestorsOf } from '../field/dom.js'
import { create, createStage } from './elements.js'

/** Outside these nothing can be clicked, focused or heard, or a click closes them. */
const DIALOG = ':modal, :popover-open, [aria-modal="true"], [role="dialog"]'

/** The page would take these for its own shortcuts, or for a click outside its editor. */
const PRIVATE_EVENTS = ['keydown', 'keyup', 'pointerdown', 'mousedown', 'mouseup', 'click']

/** How long a warning stays on the screen, in milliseconds. */
const WARNING_TIME = 5000

/** The one element that we add to a page for a field. It is never inside the field. */
export class Overlay {
  readonly host = document.createElement('emend-overlay')
  readonly stage: HTMLElement
  readonly #field: Element
  readonly #announcer = create('p', 'announcer')
  readonly #warning = create('p', 'warning')
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(field: Element, mode: ShadowRootMode) {
    this.#field = field
    this.host.popover = 'manual'
    this.stage = createStage(this.host, mode)
    this.#announcer.ariaLive = 'polite'
    this.#warning.role = 'alert'
    this.stage.append(this.#announcer, this.#warning)
    for (const type of PRIVATE_EVENTS) {
      this.stage.addEventListener(type, (event) => event.stopPropagation())
    }
  }

  show(): void {
    if (!this.host.matches(':popover-open')) this.#raise()
    // A page's CSS zoom is inherited, and would scale our coordinates a second time.
    this.stage.style.zoom = String(1 / this.host.currentCSSZoom)
  }

  /** The next `show` puts it in front of whatever holds the field by then. */
  remove(): void {
    this.host.remove()
  }

  /** Tells a screen reader. */
  announce(message: string): void {
    this.#announcer.textContent = message
  }

  /** The same as a label, which a page's `window.find` cannot see as it does text in any root. */
  announcePrivately(message: string): void {
    const label = create('span', '')
    label.role = 'img'
    label.ariaLabel = message
    this.#announcer.replaceChildren(label)
  }

  /** Tells everyone. */
  warn(message: string): void {
    this.#warning.textContent = message
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => (this.#warning.textContent = ''), WARNING_TIME)
  }

  #raise(): void {
    const dialog = [...ancestorsOf(this.#field)].find((each) => each.matches(DIALOG))
    // We keep out of the body, which frameworks expect to have to themselves and editors save.
    const parent = dialog ?? document.documentElement
    parent.append(this.host)
    // The top layer is above every z-index, and stacks in the order of showing.
    this.host.showPopover()
  }
}
