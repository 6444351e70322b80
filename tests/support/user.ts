// What a person sees and does in a text field.

import { expect, type FrameLocator, type Locator, type Page } from '@playwright/test'

export const WRONG = 'My brother work in a bank.'
export const RIGHT = 'My brother works in a bank.'

export function underlines(scope: Page | FrameLocator): Locator {
  return scope.locator('emend-overlay .underline')
}

export function card(scope: Page | FrameLocator): Locator {
  return scope.locator('emend-overlay').getByRole('dialog')
}

export function choice(scope: Page | FrameLocator, name: string): Locator {
  return card(scope).getByRole('button', { name, exact: true })
}

/** Clicks on the screen where the underline is. The click itself goes to the field beneath. */
export async function clickOn(underline: Locator, across = 0.5): Promise<void> {
  let box = null as Awaited<ReturnType<Locator['boundingBox']>>
  // Each redraw makes new elements, so one may be gone between finding and measuring it.
  await expect.poll(async () => (box = await underline.boundingBox())).not.toBeNull()
  if (box) await underline.page().mouse.click(box.x + box.width * across, box.y + box.height / 2)
}

/** The text under an underline, told by where the browser puts the caret at each end of it. */
export async function textUnder(underline: Locator, field: Locator): Promise<string> {
  const caret = () => field.evaluate((element: HTMLTextAreaElement) => element.selectionStart)
  await clickOn(underline, 0.04)
  const start = await caret()
  await clickOn(underline, 0.96)
  return (await field.inputValue()).slice(start, await caret())
}

/** The whole point of the product: type a mistake, click its fix, and be able to take that back. */
export async function typeFixAndUndo(scope: Page | FrameLocator, field: Locator): Promise<void> {
  await field.click()
  await field.pressSequentially(WRONG)
  await expect(underlines(scope)).toHaveCount(1)

  await clickOn(underlines(scope))
  await choice(scope, 'works').click()
  await expect(field).toHaveValue(RIGHT)
  await expect(underlines(scope)).toHaveCount(0)

  await field.page().keyboard.press('ControlOrMeta+z')
  await expect(field).toHaveValue(WRONG)
  await expect(underlines(scope)).toHaveCount(1)
}
