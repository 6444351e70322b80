import type { Suggestion } from 'emend'
import { intersect, rootOf } from '../field/dom.js'
import type { Field, Ruler, Sight } from '../field/field.js'
import { overlap } from '../passages.js'
import { firstWhere } from '../search.js'
import { familyOf } from './categories.js'
import { create } from './elements.js'
import type { Overlay } from './overlay.js'

/** How far above or below a word a click still counts, in pixels. */
const CLICK_MARGIN = 3
/** Text in tables and columns does not run straight down, so this many more are measured. */
const OUT_OF_ORDER = 8

interface Mark {
  suggestion: Suggestion
  rect: DOMRect
}

/** The underlines of one field. They let clicks through, so the caret goes where it always would. */
export class Underlines {
  readonly #field: Field
  readonly #overlay: Overlay
  readonly #layer = create('div', 'underlines')
  #marks: Mark[] = []
  /** The page hid some of the words in view, when last asked. */
  #isPartlyCovered = false
  /** The last drawing took measurements, which one in the midst of typing can build on. */
  #hasMeasured = false

  constructor(field: Field, overlay: Overlay) {
    this.#field = field
    this.#overlay = overlay
    overlay.stage.append(this.#layer)
  }

  /** They were found in an earlier text, and an answer about this one is on its way. */
  set isProvisional(value: boolean) {
    this.#layer.ariaBusy = String(value)
  }

  /** Draws those that are in view. */
  draw(suggestions: readonly Suggestion[], sight: Sight, active?: Suggestion): void {
    const layer = this.#layer
    const isMidTyping = sight.isMidTyping && this.#hasMeasured
    this.#hasMeasured = suggestions.length > 0
    this.#marks = this.#hasMeasured ? this.#measure(suggestions, { ...sight, isMidTyping }) : []
    const origin = layer.getBoundingClientRect()
    while (layer.childElementCount > this.#marks.length) layer.lastChild?.remove()
    for (const [index, { suggestion, rect }] of this.#marks.entries()) {
      const underline = (layer.children[index] ??
        layer.appendChild(create('div', ''))) as HTMLElement
      const family = familyOf(suggestion.category)
      underline.className = `underline ${family}${suggestion === active ? ' active' : ''}`
      underline.style.left = `${rect.x - origin.x}px`
      underline.style.top = `${rect.y - origin.y}px`
      underline.style.width = `${rect.width}px`
      underline.style.height = `${rect.height}px`
    }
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

  /** The last line of a suggestion, if it is in view. */
  lineOf(suggestion: Suggestion): DOMRect | undefined {
    return this.#marks.findLast((mark) => mark.suggestion === suggestion)?.rect
  }

  #measure(suggestions: readonly Suggestion[], sight: Sight): Mark[] {
    const ruler = this.#field.ruler(this.#overlay.stage, sight)
    const reached = suggestions.filter((each) => overlap(each, ruler.reach))
    const marks = nearView(reached, ruler, sight.view).flatMap((suggestion) =>
      joinLines(ruler.boxesOf(suggestion))
        .flatMap((line) => clip(line, sight.view))
        .map((rect) => ({ suggestion, rect })),
    )
    // Asking what is in front costs more than all the measuring.
    if (sight.isMidTyping && !this.#isPartlyCovered) return marks
    const exposed = marks.filter(({ rect }) => this.#isExposed(rect))
    this.#isPartlyCovered = exposed.length < marks.length
    return exposed
  }

  /** The overlay is in front of everything, so it must leave out words that the page hides. */
  #isExposed({ x, y, width, height }: DOMRect): boolean {
    const { element } = this.#field
    const front = rootOf(element).elementFromPoint(x + width / 2, y + height / 2)
    return element.contains(front) || front === this.#overlay.host
  }
}

/** A long text has far more suggestions than there is time to measure on each key press. */
function nearView(suggestions: Suggestion[], ruler: Ruler, view: DOMRect): Suggestion[] {
  if (suggestions.length <= 2 * OUT_OF_ORDER) return suggestions
  const firstBelow = (y: number) =>
    firstWhere(suggestions, (each) => (ruler.boxesOf(each)[0]?.y ?? 0) > y)
  const first = Math.max(0, firstBelow(view.top) - OUT_OF_ORDER)
  return suggestions.slice(first, firstBelow(view.bottom) + OUT_OF_ORDER)
}

/** A word with mixed formatting comes in several boxes, and gets one underline. */
function joinLines(boxes: DOMRect[]): DOMRect[] {
  const lines: DOMRect[] = []
  for (const box of boxes) {
    const last = lines.at(-1)
    const middle = box.y + box.height / 2
    if (last && last.top < middle && middle < last.bottom && Math.abs(box.left - last.right) < 2) {
      last.width = box.right - last.left
    } else {
      lines.push(new DOMRect(box.x, box.y, box.width, box.height))
    }
  }
  return lines
}

/** The part of a line that is in view, unless its foot, where the underline goes, is not. */
function clip(line: DOMRect, view: DOMRect): DOMRect[] {
  const part = intersect(line, view)
  // Glyphs may overhang a tight line by a few pixels, even when nothing is scrolled.
  const hasFoot = line.bottom - part.bottom < line.height / 4
  return part.width > 0 && part.height > 0 && hasFoot ? [part] : []
}
