/**
 * Underlines, a suggestion card and one-click fixes for a text field.
 *
 *     const detach = attach(document.querySelector('textarea'), await createChecker())
 */

import type { Checker } from 'emend'
import { Attachment } from './attachment.js'
import { TextareaField } from './textarea.js'

/** Checks a text area as the user types in it. Returns the function that undoes this. */
export function attach(element: HTMLTextAreaElement, checker: Pick<Checker, 'check'>): () => void {
  if (!(element instanceof HTMLTextAreaElement)) {
    throw new TypeError('attach() needs a <textarea> of this document.')
  }
  const attachment = new Attachment(new TextareaField(element), checker)
  return () => attachment.detach()
}
