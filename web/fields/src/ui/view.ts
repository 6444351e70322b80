import type { Suggestion } from 'emend'
import { hasFocus, visiblePart } from '../field/dom.js'
import type { Content, Field } from '../field/field.js'
import type { Status } from '../proofreader.js'
import type { AttachOptions } from '../types.js'
import { Card } from './card.js'
import { countOf, titleOf } from './categories.js'
import { Counter } from './counter.js'
import { createStage } from './elements.js'
import { List, type ListListeners } from './list.js'
import { Overlay } from './overlay.js'
import { Popup } from './popup.js'
import { Underlines } from './underlines.js'

/** What there is to show at one moment. */
export interface Scene {
  content: Content
  suggestions: readonly Suggestion[]
  status: Status
}

interface Listeners extends ListListeners {
  onRedrawNeeded: () => void
}

/** Everything that is drawn for one field, with at most one popup open. */
export class View {
  readonly overlay: Overlay
  readonly underlines: Underlines
  readonly list: List
  popup: Popup | undefined

  readonly #field: Field
  readonly #listeners: Listeners
  /** The page's own place for the list, or else the counter that opens it. */
  readonly #listHome: HTMLElement | Counter
  #announcedCount = 0
  /** What the counter last showed. */
  #counted: { count: number; status: Status } | undefined

  constructor(field: Field, { list, shadowMode = 'open' }: AttachOptions, listeners: Listeners) {
    this.#field = field
    this.#listeners = listeners
    this.overlay = new Overlay(field.element, shadowMode)
    this.underlines = new Underlines(field, this.overlay)
    this.list = new List(listeners)
    if (list) {
      this.#listHome = list.appendChild(document.createElement('emend-list'))
      createStage(this.#listHome, shadowMode).append(this.list.element)
    } else {
      this.#listHome = new Counter(() => (this.#isListOpen ? this.closePopup() : this.openList()))
      this.overlay.stage.append(this.#listHome.element)
    }
  }

  draw({ content: { text }, suggestions, status }: Scene, isMidTyping: boolean): void {
    const { element } = this.#field
    const home = this.#listHome
    if (this.#isListOpen || !(home instanceof Counter)) this.list.show(text, suggestions, status)
    if (text.trim() === '' || !element.checkVisibility({ visibilityProperty: true })) {
      this.closePopup()
      this.overlay.remove()
      this.#counted = undefined
      return
    }

    this.overlay.show()
    this.underlines.isProvisional = status === 'checking'
    const view = visiblePart(element)
    const card = this.popup instanceof Card ? this.popup : undefined
    const active = card && suggestions.find((each) => card.isAbout(each))
    this.underlines.draw(suggestions, { view, isMidTyping }, active)
    if (active) card.place(this.underlines.lineOf(active) ?? view, 'bottom-start')
    else this.closeCard()

    // Placing the counter would force a layout of the underlines that have just moved.
    const isCounted = this.#counted?.count === suggestions.length && this.#counted.status === status
    if (home instanceof Counter && !(isMidTyping && isCounted)) {
      this.#counted = { count: suggestions.length, status }
      const isInUse = hasFocus(element) || this.popup !== undefined
      if (isInUse && view.height > 0) home.show(suggestions.length, status, view, this.#isListOpen)
      else home.hide()
      if (this.#isListOpen) this.popup?.place(view.height > 0 ? home.box : view, 'bottom-end')
    }
    if (status === 'done') this.#announceCount(suggestions.length)
  }

  openCard(suggestion: Suggestion, text: string): void {
    const decide = this.#listeners.onDecide.bind(null, suggestion)
    this.#open(new Card(suggestion, text, decide, () => this.closePopup()))
    this.overlay.announce(`${titleOf(suggestion.category)}: ${suggestion.message}`)
  }

  openList(): void {
    if (this.#listHome instanceof Counter) {
      this.#open(new Popup('Suggestions', this.list.element, () => this.closePopup()))
    }
  }

  closeCard(): void {
    if (this.popup instanceof Card) this.closePopup()
  }

  /** Hands the focus back to the field, if the popup has it. */
  closePopup(): void {
    const { popup } = this
    if (!popup) return
    // Moving the focus can lead back here.
    this.popup = undefined
    if (popup.hasFocus) this.#field.focus()
    popup.element.remove()
    this.#listeners.onRedrawNeeded()
  }

  remove(): void {
    this.closePopup()
    this.overlay.remove()
    if (!(this.#listHome instanceof Counter)) this.#listHome.remove()
  }

  get #isListOpen(): boolean {
    return this.popup !== undefined && !(this.popup instanceof Card)
  }

  #open(popup: Popup): void {
    this.closePopup()
    this.popup = popup
    this.overlay.stage.append(popup.element)
    this.#listeners.onRedrawNeeded()
  }

  #announceCount(count: number): void {
    if (count > this.#announcedCount) {
      this.overlay.announcePrivately(`${countOf(count)}. Press Alt+Enter to review.`)
    }
    this.#announcedCount = count
  }
}
