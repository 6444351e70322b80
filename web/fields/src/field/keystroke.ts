// Typing into an editable element, so that whichever editor runs it takes the text as its own.

import { typeText } from './dom.js'

/**
 * Sends the events of a key press, and stops when the editor has acted: one
 * with its own document cancels an event, and the rest read the DOM after the browser has typed.
 */
export function typeOver(
  element: HTMLElement,
  selected: StaticRangeInit,
  text: string,
  isUnchanged: () => boolean,
): 'editor' | 'browser' {
  const init = {
    inputType: text === '' ? 'deleteContentBackward' : 'insertReplacementText',
    data: text === '' ? null : text,
    targetRanges: [new StaticRange(selected)],
    bubbles: true,
    cancelable: true,
    composed: true,
  }
  const events = [
    new InputEvent('beforeinput', init),
    // Draft.js hears neither that nor a change of the DOM that spans two formats.
    text === ''
      ? // eslint-disable-next-line @typescript-eslint/no-deprecated -- Draft.js reads only keyCode
        new KeyboardEvent('keydown', { ...init, key: 'Backspace', code: 'Backspace', keyCode: 8 })
      : new InputEvent('textInput', init),
  ]
  if (events.some((event) => !element.dispatchEvent(event) || !isUnchanged())) return 'editor'
  typeUnannounced(text)
  return 'browser'
}

/** Firefox announces an extension's typing once more, and some editors would insert it twice. */
function typeUnannounced(text: string): void {
  const typing = new AbortController()
  const options = { capture: true, signal: typing.signal }
  for (const type of ['beforeinput', 'textInput']) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), options)
  }
  try {
    typeText(text)
  } finally {
    typing.abort()
  }
}

/** TinyMCE ends a step of undo at a spelling correction, but not at text typed without a key. */
export function reportCorrection(element: HTMLElement): void {
  const init = { inputType: 'insertReplacementText', bubbles: true, composed: true }
  element.dispatchEvent(new InputEvent('input', init))
}
