import type { Checker, Suggestion } from 'emend'
import { hasFocus, watchLayout } from './field/dom.js'
import type { Field } from './field/field.js'
import { NativeMarks } from './field/native-marks.js'
import { applyFixes, type Fix } from './fix.js'
import { fingerprint } from './memory.js'
import { Proofreader } from './proofreader.js'
import type { AttachOptions, Memory } from './types.js'
import { isPremature, type Typing } from './typing.js'
import type { Decision } from './ui/entry.js'
import { type Scene, View } from './ui/view.js'

/** Joins one field to a checker: turns the user's events into checks, underlines and fixes. */
export class Attachment {
  readonly #field: Field
  readonly #options: AttachOptions
  readonly #proofreader: Proofreader
  readonly #view: View
  readonly #nativeMarks: NativeMarks
  readonly #listening = new AbortController()
  /** What the user last saw, and so what their decisions are about. */
  #scene: Scene
  /** The next change of the text is one that the user typed. */
  #isTypingExpected = false
  #typing: Typing | undefined
  /** What an input method is composing, if one is. */
  #composition: string | undefined
  #isFixing = false
  #frame: number | undefined
  /** Something other than a key press has asked for the next drawing. */
  #mayHaveMoved = true

  constructor(field: Field, checker: Pick<Checker, 'check'>, options: AttachOptions) {
    this.#field = field
    this.#options = options
    this.#nativeMarks = new NativeMarks(field.element)
    this.#proofreader = new Proofreader(checker, {
      caret: () => field.selection().end,
      onAnswer: () => this.#redraw(),
    })
    this.#scene = { content: this.#proofreader.content, suggestions: [], status: 'done' }
    this.#view = new View(field, options, {
      onDecide: (suggestion, decision) => void this.#decide(suggestion, decision),
      onAcceptAll: () => void this.#acceptAll(),
      onRedrawNeeded: () => this.#redraw(),
    })
    field.watch(() => this.#followKeys(), this.#listening.signal)
    watchLayout(field.element, () => this.#redraw(), this.#listening.signal)
    this.#listen()
    this.recheck(options.memory)
  }

  recheck(memory = this.#proofreader.memory): void {
    if (this.#listening.signal.aborted) return
    this.#proofreader.recheck(memory)
    this.#readText()
    this.#redraw()
  }

  detach(): void {
    this.#listening.abort()
    this.#proofreader.stop()
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame)
    this.#view.remove()
    this.#nativeMarks.restore()
  }

  #listen(): void {
    const { element } = this.#field
    // Editors stop many events on their way up, so we take them on their way down.
    const options = { signal: this.#listening.signal, capture: true }
    element.addEventListener('beforeinput', (event) => this.#onBeforeInput(event), options)
    element.addEventListener('input', () => this.#followKeys(), options)
    element.addEventListener('click', (event) => this.#onClick(event), options)
    element.addEventListener('compositionupdate', ({ data }) => (this.#composition = data), options)
    element.addEventListener('compositionend', () => this.#onCompositionEnd(), options)
    element.addEventListener('blur', (event) => this.#onFocusLeaving(event), options)
    this.#view.overlay.stage.addEventListener('focusout', (event) => this.#onFocusLeaving(event))
    addEventListener('keydown', (event) => this.#onKey(event), options)
    // After these a page often sets the text, or covers the field, and no event says so.
    document.addEventListener('keyup', () => this.#followKeys(), options)
    for (const type of ['click', 'reset', 'focusin']) {
      document.addEventListener(type, () => this.#redraw(), options)
    }
  }

  #onBeforeInput({ inputType }: InputEvent): void {
    this.#isTypingExpected =
      !this.#isFixing && /^(insertText|insertCompositionText|deleteContent)/.test(inputType)
  }

  #onCompositionEnd(): void {
    this.#composition = undefined
    if (this.#typing) this.#typing.composing = 0
    this.#redraw()
  }

  #onClick({ clientX, clientY, isTrusted }: MouseEvent): void {
    if (!isTrusted) return
    this.#view.closePopup()
    this.#stopTyping()
    const { start, end } = this.#field.selection()
    const suggestion = this.#view.underlines.at(clientX, clientY)
    // The end of a drag or a double click is about selecting, not about us.
    if (suggestion && start === end) this.#view.openCard(suggestion, this.#scene.content.text)
  }

  #onKey(event: KeyboardEvent): void {
    const { key, altKey, shiftKey, ctrlKey, metaKey, isComposing, isTrusted } = event
    if (!isTrusted || isComposing || ctrlKey || metaKey || !hasFocus(this.#field.element)) return
    const view = this.#view

    if (key === 'Enter' && altKey) {
      if (!this.#review(shiftKey ? 'all' : 'nearest')) return
    } else if (key === 'Tab' && !shiftKey && !altKey && view.popup) {
      view.popup.focus()
    } else if (key === 'Escape' && view.popup) {
      view.closePopup()
    } else {
      return
    }
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  #onFocusLeaving({ relatedTarget }: FocusEvent): void {
    const { overlay } = this.#view
    const staysWithUs =
      relatedTarget === overlay.host ||
      relatedTarget === this.#field.element ||
      overlay.stage.contains(relatedTarget as Node | null)
    this.#typing = undefined
    this.#redraw()
    // The list loses the focus for a moment whenever it is drawn anew.
    queueMicrotask(() => {
      const isInUse = hasFocus(this.#field.element) || this.#view.popup?.hasFocus
      if (!staysWithUs && !isInUse) this.#view.closePopup()
    })
  }

  /** Moves the focus to a card or to the list. Returns whether there is anything to review. */
  #review(which: 'nearest' | 'all'): boolean {
    this.#stopTyping()
    const { content, suggestions } = this.#scene
    const caret = this.#field.selection().start
    const nearest = suggestions.find(({ end }) => end >= caret) ?? suggestions.at(-1)
    if (!nearest) return false

    if (which === 'all') this.#view.openList()
    else this.#view.openCard(nearest, content.text)
    this.#draw()
    if (which === 'all') this.#view.list.focusFirst()
    else this.#view.popup?.focus()
    return true
  }

  async #decide(suggestion: Suggestion, decision: Decision): Promise<void> {
    const { content, suggestions } = this.#scene
    const { list } = this.#view
    const wasInList = list.hasFocus
    this.#view.closeCard()
    switch (decision.type) {
      case 'accept':
        await this.#fix([{ suggestion, replacement: decision.replacement }])
        break
      case 'ignore':
        this.#remember('ignored', fingerprint(suggestion, content.text), 'Ignored.')
        break
      case 'add-word':
        this.#remember('words', suggestion.original, 'Added to your dictionary.')
        break
      case 'mute':
        this.#remember('muted', suggestion.category, 'This kind is turned off.')
    }
    if (!wasInList) return
    this.#draw()
    if (list.focusItem(suggestions.indexOf(suggestion))) return
    this.#view.closePopup()
    this.#field.focus()
  }

  async #acceptAll(): Promise<void> {
    this.#view.closePopup()
    await this.#fix(
      this.#scene.suggestions.flatMap((suggestion) =>
        suggestion.replacements.slice(0, 1).map((replacement) => ({ suggestion, replacement })),
      ),
    )
  }

  async #fix(fixes: Fix[]): Promise<void> {
    if (this.#isFixing) return
    this.#isFixing = true
    // Phone keyboards compose every word. Leaving the field commits it, as the keyboard expects.
    if (this.#composition !== undefined) this.#field.element.blur()
    let applied: number
    try {
      // Putting "an " before "engineer" leaves that word as it was, but it must not be offered twice.
      const drop = (suggestion: Suggestion) => this.#proofreader.drop(suggestion)
      applied = await applyFixes(this.#field, this.#scene.content, fixes, drop)
    } finally {
      this.#isFixing = false
    }
    this.#typing = undefined
    this.#redraw()
    if (applied === fixes.length) {
      this.#view.overlay.announce(applied === 1 ? 'Corrected.' : `Made ${applied} corrections.`)
    } else {
      this.#view.overlay.warn('Emend could not make this correction. Please check the text.')
      this.recheck()
    }
  }

  #remember(list: keyof Memory, entry: string, confirmation: string): void {
    const { memory } = this.#proofreader
    this.recheck({ ...memory, [list]: [...memory[list], entry] })
    this.#options.onRemember?.(list, entry)
    this.#view.overlay.announce(confirmation)
  }

  #stopTyping(): void {
    this.#readText()
    this.#typing = undefined
    this.#draw()
  }

  #readText(): void {
    const caret = this.#field.selection().end
    if (this.#proofreader.update(this.#field.read())) {
      const composing = this.#composition?.length ?? 0
      this.#typing = this.#isTypingExpected ? { caret, composing } : undefined
      this.#isTypingExpected = false
      this.#view.closeCard()
    } else if (this.#typing?.caret !== caret && this.#composition === undefined) {
      this.#typing = undefined
    }
  }

  #redraw(): void {
    this.#mayHaveMoved = true
    this.#followKeys()
  }

  /** Draws once before the next paint, however many events ask for it. */
  #followKeys(): void {
    if (this.#listening.signal.aborted) return
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined
      this.#draw()
    })
  }

  #draw(): void {
    if (this.#listening.signal.aborted) return
    this.#readText()
    const { content, suggestions: all, status, isWorking, memory } = this.#proofreader
    const typing = this.#typing
    const suggestions = all.filter((each) => !typing || !isPremature(each, content.text, typing))
    const last = this.#scene
    const isSame =
      content === last.content &&
      suggestions.length === last.suggestions.length &&
      suggestions.every((each, index) => each === last.suggestions[index])
    // The check that is due ends in a thorough drawing, so those before it may cut corners.
    const isMidTyping = typing !== undefined && status === 'checking' && !this.#mayHaveMoved
    if (isMidTyping && isSame) return
    this.#mayHaveMoved = false
    this.#scene = { content, suggestions, status }
    this.#view.draw(this.#scene, isMidTyping)

    if (isWorking && !memory.muted.includes('spelling')) this.#nativeMarks.hide()
    else this.#nativeMarks.restore()
    if (!isSame) this.#options.onSuggestions?.(content.text, suggestions)
  }
}
