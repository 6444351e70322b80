// What a person sees and does in a text field.

import { expect, type Locator, type Page } from '@playwright/test'

export const WRONG = 'My brother work in a bank.'
export const RIGHT = 'My brother works in a bank.'

/** A page or a frame. */
type Scope = Pick<Page, 'locator'>

export function underlines(scope: Scope): Locator {
  return scope.locator('emend-overlay .underline')
}

/** Or the list, which opens in the same frame. */
export function card(scope: Scope): Locator {
  return scope.locator('emend-overlay').getByRole('dialog')
}

export function choice(scope: Scope, name: string): Locator {
  return card(scope).getByRole('button', { name, exact: true })
}

export function counter(scope: Scope): Locator {
  return scope.locator('emend-overlay').getByRole('button', { name: /^Emend: / })
}

/** On a slow machine half a sentence gets checked too, so this waits for the last answer. */
export async function expectUnderlines(scope: Scope, count: number): Promise<void> {
  await nextPaint(scope)
  const settled = scope.locator('emend-overlay .underlines[aria-busy=false]')
  await expect(settled.locator('.underline')).toHaveCount(count)
}

/** Waits until the field has been checked and found clean, which no underlines alone do not show. */
export async function expectClean(scope: Scope): Promise<void> {
  await expect(counter(scope)).toHaveAccessibleName('Emend: No suggestions')
  await expect(underlines(scope)).toHaveCount(0)
}

/** Clicks on the screen where the underline is. The click itself goes to the field beneath. */
export async function clickOn(underline: Locator, across = 0.5): Promise<void> {
  let box = null as Awaited<ReturnType<Locator['boundingBox']>>
  await expect.poll(async () => (box = await underline.boundingBox())).not.toBeNull()
  if (box) await underline.page().mouse.click(box.x + box.width * across, box.y + box.height / 2)
}

/** The text under an underline, told by what the browser selects from one end of it to the other. */
export async function textUnder(underline: Locator, field: Locator): Promise<string> {
  const { keyboard } = field.page()
  await clickOn(underline, 0.04)
  await keyboard.down('Shift')
  await clickOn(underline, 0.96)
  await keyboard.up('Shift')
  const selected = await field.evaluate(selectedText)
  await keyboard.press('ArrowRight')
  return selected
}

/** Runs in the page. */
export function selectedText(field: Element): string {
  const { value, selectionStart, selectionEnd } = field as Partial<HTMLTextAreaElement>
  return value?.slice(selectionStart, selectionEnd) ?? String(getSelection())
}

/** The whole point of the product: type a mistake, click its fix, and be able to take that back. */
export async function typeFixAndUndo(scope: Scope, field: Locator): Promise<void> {
  const text = () =>
    field.evaluate((it) => (it as Partial<HTMLInputElement>).value ?? it.textContent)
  await field.click()
  await field.page().keyboard.type(WRONG)
  await expectUnderlines(scope, 1)
  expect(await textUnder(underlines(scope), field)).toBe('work')

  await clickOn(underlines(scope))
  await choice(scope, 'works').click()
  await expect.poll(text).toBe(RIGHT)
  await expect(underlines(scope)).toHaveCount(0)

  await field.page().keyboard.press('ControlOrMeta+z')
  await expect.poll(text).toBe(WRONG)
  await expect(underlines(scope)).toHaveCount(1)
}

/** Timers run in order, so this one outlasts the delay before a check however slow the machine. */
export async function outlastCheckDelay(page: Page): Promise<void> {
  await nextPaint(page)
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 300)))
  await nextPaint(page)
}

export async function nextPaint(scope: Scope): Promise<void> {
  await scope.locator(':root').evaluate(async () => {
    await new Promise(requestAnimationFrame)
    await new Promise(requestAnimationFrame)
  })
}
