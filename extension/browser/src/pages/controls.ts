// What the popup and the options page share: controls that show a setting and change it.

import { failure } from '../protocol.js'
import { type ListName, listing, type Settings } from '../settings.js'
import { updateSettings, watchSettings } from '../storage.js'

export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id)
  if (element instanceof kind) return element
  throw new Error(`The page has no ${kind.name} with the id "${id}".`)
}

/** Saves a change, or shows why it could not. */
export function save(change: (current: Settings) => Partial<Settings>): void {
  const alert = find('error', HTMLElement)
  updateSettings(change).then(
    () => (alert.textContent = ''),
    (error: unknown) => (alert.textContent = failure(error).error),
  )
}

/** The `<select>` has the setting's name as its id. */
export function bindChoice(name: 'dialect' | 'sensitivity'): void {
  const select = find(name, HTMLSelectElement)
  select.addEventListener('change', () => save(() => ({ [name]: select.value })))
  void watchSettings((settings) => (select.value = settings[name]))
}

/** Binds a check box to whether an entry is in a list, or to whether it is not. */
export function bindListing(
  box: HTMLInputElement,
  list: ListName,
  entry: string,
  ticked: 'when listed' | 'unless listed',
): void {
  const isInverted = ticked === 'unless listed'
  box.addEventListener('change', () => save(listing(list, entry, box.checked !== isInverted)))
  void watchSettings((settings) => (box.checked = settings[list].includes(entry) !== isInverted))
}

/** Fills a `<ul>` with a list's entries, each with a button that takes it out. */
export function showRemovable(element: HTMLElement, list: ListName, entries: string[]): void {
  const focused = Array.from(element.children).findIndex((it) => it.matches(':focus-within'))
  element.replaceChildren(
    ...entries.map((entry) => {
      const button = document.createElement('button')
      button.textContent = '×'
      button.ariaLabel = `Remove ${entry}`
      button.addEventListener('click', () => save(listing(list, entry, false)))
      const item = document.createElement('li')
      item.append(entry, button)
      return item
    }),
  )
  const successor = element.children[focused] ?? element.lastElementChild
  if (focused >= 0) successor?.querySelector('button')?.focus()
}
