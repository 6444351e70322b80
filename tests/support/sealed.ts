// Finds things in a closed shadow root the way the developer tools do, which no page can.

import { expect, type Page } from '@playwright/test'

export async function clickSealed(page: Page, selector: string): Promise<void> {
  await page.mouse.click(...(await findSealed(page, selector)))
}

/** Waits for an element in the overlay, and gives its middle. */
export async function findSealed(page: Page, selector: string): Promise<[x: number, y: number]> {
  const devTools = await page.context().newCDPSession(page)
  async function findCorners(): Promise<number[] | undefined> {
    const { root } = await devTools.send('DOM.getDocument', { depth: 0 })
    const host = await devTools.send('DOM.querySelector', {
      nodeId: root.nodeId,
      selector: 'emend-overlay',
    })
    if (!host.nodeId) return undefined
    const { node } = await devTools.send('DOM.describeNode', { ...host, pierce: true })
    const [shadow] = node.shadowRoots ?? []
    expect(shadow?.shadowRootType).toBe('closed')
    const found = await devTools.send('DOM.querySelector', {
      nodeId: shadow?.nodeId ?? 0,
      selector,
    })
    return found.nodeId ? (await devTools.send('DOM.getBoxModel', found)).model.border : undefined
  }

  let corners: number[] | undefined
  await expect.poll(async () => (corners = await findCorners()), selector).toBeDefined()
  const [left = 0, top = 0, , , right = 0, bottom = 0] = corners ?? []
  await devTools.detach()
  return [(left + right) / 2, (top + bottom) / 2]
}

/**
 * Runs in the page. Its own search reaches into closed roots, and if it found the count it could
 * put a word in the field and learn whether the dictionary has it.
 */
export function foundBySearch(texts: string[]): string[] {
  const searchable = window as unknown as { find: (text: string, ...flags: boolean[]) => boolean }
  return texts.filter((text) => searchable.find(text, false, false, true))
}
