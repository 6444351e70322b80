import { isSecret } from './secrets.js'

const CODE_EDITOR = '.cm-editor, .CodeMirror, .monaco-editor, .ace_editor, .xterm, pre, code'

/** The field that typing in this element would go to, if it is of a kind that we can check. */
export function fieldAt(element: Element): HTMLElement | undefined {
  if (element instanceof HTMLInputElement) return isForProse(element) ? element : undefined
  if (element instanceof HTMLTextAreaElement) return element
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return undefined
  if (element === document.documentElement) return document.body

  let host = element
  while (host !== document.body && host.parentElement?.isContentEditable) host = host.parentElement
  return host
}

/** `isForced` overrules a page's `spellcheck="false"`, and nothing else. */
export function isEligible(field: HTMLElement, isForced: boolean): boolean {
  if (isSecret(field) || field.closest(`${CODE_EDITOR}, [data-emend="off"]`)) return false
  if (field.matches(':read-only') && !field.isContentEditable) return false
  // The property will not do: in Firefox it is false for every one-line input.
  const isOptedOut = field.closest('[spellcheck]')?.getAttribute('spellcheck') === 'false'
  if (!isOptedOut || isForced) return true
  // Rich editors opt out as a matter of course, so only the font tells one that is for code.
  return field.isContentEditable && !getComputedStyle(field).fontFamily.includes('monospace')
}

/** A word or two on one line is a name or a label, and rarely follows the rules of a sentence. */
export function isWorthChecking(field: HTMLElement, text: string): boolean {
  return !(field instanceof HTMLInputElement) || /\S\s+\S+\s+\S/.test(text)
}

/** Not a search, a number, or a part of an address. */
function isForProse(input: HTMLInputElement): boolean {
  return (
    input.type === 'text' &&
    ['', 'text'].includes(input.inputMode) &&
    ['', 'on', 'off'].includes(input.autocomplete) &&
    !input.closest('search, [role="search"], [role="searchbox"], [role="combobox"]')
  )
}
