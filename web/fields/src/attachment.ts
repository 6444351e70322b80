import type { Checker, Suggestion } from 'emend'
import { Card } from './card.js'
import { changeForFix } from './change.js'
import type { Field } from './field.js'
import { isOverlay, raiseOverlay } from './overlay.js'
import { Proofreader } from './proofreader.js'
import { isPremature, type Typing } from './typing.js'
import { Underlines } from './underlines.js'

/** After this many milliseconds without a key, the word at the caret counts as finished. */
const TYPING_PAUSE = 2000

/** Joins one field to a checker: turns the user's events into checks, underlines and fixes. */
export class Attachment {
  readonly #field: Field
  readonly #proofreader: Proofreader
  readonly #underlines: Underlines
  readonly #listening = new AbortController()
  readonly #stopWatching: () => void
  #card: Card | undefined
  #typing: Typing | undefined
  #pauseTimer: ReturnType<typeof setTimeout> | undefined
  #frame: number | undefined

  constructor(field: Field, checker: Pick<Checker, 'check'>) {
    this.#field = field
    this.#proofreader = new Proofreader(checker, () => this.#redraw())
    this.#underlines = new Underlines(field)
    this.#stopWatching = field.watchLayout(() => this.#redraw())
    this.#listen()
    this.#readText()
  }

  detach(): void {
    this.#listening.abort()
    this.#stopWatching()
    this.#proofreader.suspend()
    clearTimeout(this.#pauseTimer)
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame)
    this.#closeCard()
    this.#underlines.draw([])
  }

  #listen(): void {
    const { element } = this.#field
    const options = { signal: this.#listening.signal }
    element.addEventListener('input', (event) => this.#onInput(event), options)
    element.addEventListener('click', (event) => this.#onClick(event), options)
    element.addEventListener('keydown', (event) => this.#onKey(event), options)
    element.addEventListener('focus', () => raiseOverlay(element), options)
    element.addEventListener('blur', (event) => this.#onBlur(event), options)
    element.addEventListener('selectionchange', () => this.#redraw(), options)
    element.addEventListener('compositionstart', () => this.#onCompositionStart(), options)
    element.addEventListener('compositionend', () => this.#proofreader.resume(), options)
    // After these a page often sets the text, or covers the field, and no event says so.
    for (const type of ['click', 'keyup', 'reset']) {
      document.addEventListener(type, () => this.#redraw(), { ...options, capture: true })
    }
  }

  #onInput(event: Event): void {
    this.#readText()
    const isTyped =
      event instanceof InputEvent &&
      /^(insertText|insertCompositionText|deleteContent)/.test(event.inputType)
    this.#setTyping(isTyped ? { caret: this.#field.selection().end, paused: false } : undefined)
  }

  #onClick({ clientX, clientY }: MouseEvent): void {
    this.#closeCard()
    this.#setTyping(undefined)
    const { start, end } = this.#field.selection()
    // The end of a drag or a double click is about selecting, not about us.
    if (start !== end || this.#proofreader.suspended) return
    this.#draw()
    const suggestion = this.#underlines.at(clientX, clientY)
    if (suggestion) this.#openCard(suggestion)
  }

  #onKey(event: KeyboardEvent): void {
    if (this.#proofreader.suspended || event.ctrlKey || event.metaKey || event.shiftKey) return

    if (event.key === 'Enter' && event.altKey) {
      const suggestion = this.#suggestionNearCaret()
      if (!suggestion) return
      this.#setTyping(undefined)
      this.#openCard(suggestion).focus()
    } else if (event.key === 'Tab' && this.#card) {
      this.#card.focus()
    } else if (event.key === 'Escape' && this.#card) {
      this.#closeCard()
    } else {
      return
    }
    event.preventDefault()
    event.stopPropagation()
  }

  #onBlur({ relatedTarget }: FocusEvent): void {
    this.#setTyping(undefined)
    if (!isOverlay(relatedTarget)) this.#closeCard()
  }

  #onCompositionStart(): void {
    this.#proofreader.suspend()
    this.#closeCard()
  }

  #readText(): void {
    if (this.#proofreader.update(this.#field.text())) this.#closeCard()
  }

  #setTyping(typing: Typing | undefined): void {
    this.#typing = typing
    clearTimeout(this.#pauseTimer)
    if (typing && !typing.paused) {
      const pause = () => this.#setTyping({ ...typing, paused: true })
      this.#pauseTimer = setTimeout(pause, TYPING_PAUSE)
    }
    this.#redraw()
  }

  /** The one at the caret, else the next, else the last. */
  #suggestionNearCaret(): Suggestion | undefined {
    this.#readText()
    const { suggestions } = this.#proofreader
    const caret = this.#field.selection().start
    return suggestions.find(({ end }) => end >= caret) ?? suggestions.at(-1)
  }

  #openCard(suggestion: Suggestion): Card {
    this.#closeCard()
    this.#card = new Card(suggestion, this.#field, {
      onChoose: (replacement) => this.#fix(suggestion, replacement),
      onDismiss: () => this.#closeCard(),
    })
    this.#redraw()
    return this.#card
  }

  #closeCard(): void {
    const card = this.#card
    if (!card) return
    // Closing can move the focus, and so lead back here.
    this.#card = undefined
    card.close()
    this.#redraw()
  }

  #fix(suggestion: Suggestion, replacement: string): void {
    const checked = this.#proofreader.text
    this.#closeCard()
    // The page may change the text at any moment, even as the focus returns, so look last of all.
    this.#field.element.focus({ preventScroll: true })
    if (this.#field.text() !== checked) return
    // Putting "an " before "engineer" leaves that word as it was, but it must not be offered twice.
    this.#proofreader.drop(suggestion)
    this.#field.edit(changeForFix(suggestion, replacement))
    this.#setTyping(undefined)
  }

  /** Draws once before the next paint, however many events ask for it. */
  #redraw(): void {
    if (this.#listening.signal.aborted) return
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined
      this.#draw()
    })
  }

  #draw(): void {
    this.#readText()
    if (this.#typing?.caret !== this.#field.selection().end) this.#typing = undefined
    const typing = this.#typing
    const { text, suggestions } = this.#proofreader
    const shown = suggestions.filter((each) => !typing || !isPremature(each, text, typing))

    const active = shown.find((each) => this.#card?.isAbout(each))
    if (!active || this.#field.element.offsetWidth === 0) this.#closeCard()
    this.#underlines.draw(shown, active)
    this.#card?.place()
  }
}
