import { computePosition, flip, offset, shift } from '@floating-ui/dom'
import type { Category, Suggestion } from 'emend'
import type { Field } from './field.js'
import { addToOverlay, removeFromOverlay } from './overlay.js'

/** Between the card and its word, and between the card and the edge of the window, in pixels. */
const GAP = 8

interface Listeners {
  onChoose: (replacement: string) => void
  onDismiss: () => void
}

/** The open card of one suggestion. It takes the focus only when `focus` is called. */
export class Card {
  readonly #suggestion: Suggestion
  readonly #field: Field
  readonly #listeners: Listeners
  readonly #element = create('div', 'card')
  readonly #buttons: HTMLButtonElement[]

  constructor(suggestion: Suggestion, field: Field, listeners: Listeners) {
    this.#suggestion = suggestion
    this.#field = field
    this.#listeners = listeners
    this.#buttons = suggestion.replacements.map((replacement) => this.#createButton(replacement))
    this.#render()
    this.#listen()
    addToOverlay(this.#element, field.element)
    this.place()
  }

  /** A recheck makes new objects for the same suggestions. */
  isAbout({ start, end }: Suggestion): boolean {
    return start === this.#suggestion.start && end === this.#suggestion.end
  }

  focus(): void {
    const target = this.#buttons[0] ?? this.#element
    target.focus({ preventScroll: true })
  }

  /** Puts the card by its word, or by the field while the word is out of view. */
  place(): void {
    const line = this.#field.measure([this.#suggestion])[0]?.at(-1)
    const anchor = line ? { getBoundingClientRect: () => line } : this.#field.element
    void computePosition(anchor, this.#element, {
      strategy: 'fixed',
      placement: 'bottom-start',
      middleware: [
        offset(GAP),
        flip({ padding: GAP, crossAxis: false, flipAlignment: false }),
        // A small frame may have room on neither side. Covering the word beats being cut off.
        shift({ padding: GAP, crossAxis: true }),
      ],
    }).then(({ x, y }) => {
      this.#element.style.left = `${x}px`
      this.#element.style.top = `${y}px`
    })
  }

  /** Hands the focus back to the field, if the card has it. */
  close(): void {
    if (this.#element.matches(':focus-within')) this.#field.element.focus({ preventScroll: true })
    removeFromOverlay(this.#element)
  }

  #render(): void {
    const { category, message } = this.#suggestion
    const heading = create('p', 'category', titleOf(category))
    const reason = create('p', 'message', message)
    const choices = create('div', 'choices')
    choices.append(...this.#buttons)

    const card = this.#element
    reason.id = 'message'
    card.role = 'dialog'
    card.ariaLabel = titleOf(category)
    card.setAttribute('aria-describedby', reason.id)
    card.lang = 'en'
    card.tabIndex = -1
    card.dataset.category = category
    card.append(heading, reason, choices)
  }

  #createButton(replacement: string): HTMLButtonElement {
    const button = create('button', 'choice', labelOf(replacement))
    button.type = 'button'
    button.addEventListener('click', (event) => {
      // A page can reach this button, but only the user may change what they wrote.
      if (event.isTrusted) this.#listeners.onChoose(replacement)
    })
    return button
  }

  #listen(): void {
    const card = this.#element
    // The caret stays in the field while the mouse is used.
    card.addEventListener('mousedown', (event) => event.preventDefault())
    card.addEventListener('keydown', (event) => this.#onKey(event))
    card.addEventListener('focusout', ({ relatedTarget }) => {
      const staysHere = relatedTarget instanceof Node && card.contains(relatedTarget)
      if (!staysHere) this.#listeners.onDismiss()
    })
    // The page would take these for its own shortcuts, or for a click outside its editor.
    for (const type of ['keydown', 'pointerdown', 'mousedown', 'click']) {
      card.addEventListener(type, (event) => event.stopPropagation())
    }
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      event.preventDefault()
      this.#listeners.onDismiss()
    } else if (event.key === 'Tab') {
      // The overlay comes last in the page, so the browser's own order would lead far away.
      event.preventDefault()
      const buttons = this.#buttons
      const current = buttons.findIndex((button) => button === event.target)
      buttons.at((current + (event.shiftKey ? -1 : 1)) % buttons.length)?.focus()
    }
  }
}

/** Made from the name, so that a category added later reads well too. */
function titleOf(category: Category): string {
  if (category === 'other') return 'Grammar'
  return category.charAt(0).toUpperCase() + category.slice(1).replaceAll('-', ' ')
}

function labelOf(replacement: string): string {
  return replacement.trim() === '' ? 'Remove' : replacement
}

function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, text = '') {
  const element = document.createElement(tag)
  element.className = className
  element.textContent = text
  return element
}
