import { expect, type Page } from '@playwright/test'
import axe from 'axe-core'

/** Runs axe-core in light and in dark, on the page or on the part that the selector matches. */
export async function expectAccessible(page: Page, selector = 'html'): Promise<void> {
  await page.evaluate(axe.source)
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    const { violations, passes } = await page.evaluate(
      (it) => (globalThis as unknown as { axe: typeof axe }).axe.run(it, { preload: false }),
      selector,
    )
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
    expect(serious, `in ${colorScheme} mode`).toEqual([])
    expect(passes.map(({ id }) => id)).toContain('color-contrast')
  }
}
