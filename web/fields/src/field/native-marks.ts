/** Turns the browser's own spelling marks off while ours stand in for them. */
export class NativeMarks {
  readonly #element: HTMLElement
  /** The page's own attribute, while ours is in its place. */
  #replaced: { value: string | null } | undefined

  constructor(element: HTMLElement) {
    this.#element = element
  }

  hide(): void {
    if (this.#replaced) return
    this.#replaced = { value: this.#element.getAttribute('spellcheck') }
    this.#element.spellcheck = false
  }

  restore(): void {
    if (!this.#replaced) return
    const { value } = this.#replaced
    if (value === null) this.#element.removeAttribute('spellcheck')
    else this.#element.setAttribute('spellcheck', value)
    this.#replaced = undefined
  }
}
