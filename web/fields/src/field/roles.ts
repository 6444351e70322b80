// What an element inside an editor means for the text.

export interface Role {
  layout: 'block' | 'inline' | 'break' | 'object' | 'hidden'
  /** It holds something other than the user's own prose. */
  isForeign: boolean
  /** Runs of white space in it show as one space. */
  collapses: boolean
}

const CODE = 'code, pre, kbd, samp, var, tt, [spellcheck="false"], [translate="no"]'
const QUOTED_REPLY =
  'blockquote, .gmail_quote, .moz-cite-prefix, .yahoo_quoted, .protonmail_quote, ' +
  '#divRplyFwdMsg, #divRplyFwdMsg ~ *'
const MENTION =
  '[contenteditable="false"], [data-mention], [data-type="mention"], [class*="mention" i]'
const FOREIGN = [CODE, QUOTED_REPLY, MENTION].join()

const OBJECTS = new Set(['img', 'svg', 'math', 'video', 'canvas', 'iframe', 'input', 'select'])

export function roleOf(element: Element, editor: Element): Role {
  const style = getComputedStyle(element)
  // Some editors mark code by nothing but its font.
  const isCodeFont = isMonospace(style) && !isMonospace(getComputedStyle(editor))
  return {
    layout: layoutOf(element, style.display),
    isForeign: element !== editor && (isCodeFont || element.matches(FOREIGN)),
    collapses: style.whiteSpaceCollapse === 'collapse',
  }
}

function isMonospace({ fontFamily }: CSSStyleDeclaration): boolean {
  return fontFamily.includes('monospace')
}

function layoutOf({ localName }: Element, display: string): Role['layout'] {
  if (display === 'none') return 'hidden'
  if (localName === 'br') return 'break'
  if (OBJECTS.has(localName) || localName === 'textarea') return 'object'
  return /^(inline|contents|ruby)/.test(display) ? 'inline' : 'block'
}
