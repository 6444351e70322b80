/**
 * Underlines, a suggestion card and one-click fixes for a text field.
 *
 *     const detach = attach(document.querySelector('textarea'), await createChecker())
 */

import type { Checker } from 'emend'
import { Attachment } from './attachment.js'
import type { Field } from './field/field.js'
import { PlainField } from './field/plain.js'
import { RichField } from './field/rich.js'
import type { Attached, AttachOptions } from './types.js'

export type * from './types.js'

/** Checks a text area, a text input or an editable element as the user types in it. */
export function attach(
  element: HTMLElement,
  checker: Pick<Checker, 'check'>,
  options: AttachOptions = {},
): Attached {
  const attachment = new Attachment(fieldFor(element), checker, options)
  return Object.assign(() => attachment.detach(), { recheck: attachment.recheck.bind(attachment) })
}

function fieldFor(element: unknown): Field {
  if (element instanceof HTMLTextAreaElement) return new PlainField(element)
  if (element instanceof HTMLInputElement && element.type === 'text') return new PlainField(element)
  if (element instanceof HTMLElement && element.isContentEditable) return new RichField(element)
  throw new TypeError(
    'attach() needs a <textarea>, an <input type="text"> or an editable element of this document.',
  )
}
