import type { Suggestion } from 'emend'
import type { Field } from './field.js'
import { addToOverlay, isOverlay, removeFromOverlay } from './overlay.js'

/** How far above or below a word a click still counts, in pixels. */
const CLICK_MARGIN = 3

interface Mark {
  suggestion: Suggestion
  rect: DOMRect
}

/** The underlines of one field. They let clicks through, so the caret goes where it always would. */
export class Underlines {
  readonly #field: Field
  readonly #layer = document.createElement('div')
  #marks: Mark[] = []

  constructor(field: Field) {
    this.#field = field
    this.#layer.className = 'underlines'
  }

  draw(suggestions: readonly Suggestion[], active?: Suggestion): void {
    this.#marks = this.#measure(suggestions)
    if (this.#marks.length === 0) {
      removeFromOverlay(this.#layer)
      return
    }

    addToOverlay(this.#layer, this.#field.element)
    const origin = this.#layer.getBoundingClientRect()
    this.#layer.replaceChildren(
      ...this.#marks.map(({ suggestion, rect }) => {
        const underline = document.createElement('div')
        underline.className = suggestion === active ? 'underline active' : 'underline'
        underline.dataset.category = suggestion.category
        underline.style.left = `${rect.x - origin.x}px`
        underline.style.top = `${rect.y - origin.y}px`
        underline.style.width = `${rect.width}px`
        underline.style.height = `${rect.height}px`
        return underline
      }),
    )
  }

  /** The suggestion whose word was last drawn at this point of the viewport. */
  at(x: number, y: number): Suggestion | undefined {
    // A click's coordinates are rounded down to whole pixels.
    return this.#marks.find(
      ({ rect }) =>
        x >= Math.floor(rect.left) &&
        x <= rect.right &&
        y >= rect.top - CLICK_MARGIN &&
        y <= rect.bottom + CLICK_MARGIN,
    )?.suggestion
  }

  #measure(suggestions: readonly Suggestion[]): Mark[] {
    const lines = this.#field.measure(suggestions)
    return suggestions
      .flatMap((suggestion, index) => (lines[index] ?? []).map((rect) => ({ suggestion, rect })))
      .filter(({ rect }) => this.#isExposed(rect))
  }

  /** The overlay is in front of everything, so it must leave out words that the page hides. */
  #isExposed({ x, y, width, height }: DOMRect): boolean {
    const { element } = this.#field
    const root = element.getRootNode() as Document | ShadowRoot
    const front = root.elementFromPoint(x + width / 2, y + height / 2)
    return element.contains(front) || isOverlay(front)
  }
}
