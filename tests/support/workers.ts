import type { Page } from '@playwright/test'
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

/**
 * For a site's `alter`: runs `script` first in each of the engine's workers, and makes them
 * obey `provoke`.
 */
export function tamperWithWorkers(script: () => void = () => undefined) {
  return async (folder: string): Promise<void> => {
    const path = join(folder, 'emend/worker.js')
    const listen = `new BroadcastChannel('orders').onmessage = ({ data }) => {
      mishaps[data]()
      new BroadcastChannel('obeyed').postMessage(null)
    }`
    const known = Object.entries(MISHAPS).map(([name, code]) => `'${name}': ${String(code)}`)
    const lines = [`(${String(script)})()`, `const mishaps = {${known.join()}}`, listen]
    await writeFile(path, [...lines, await readFile(path, 'utf8')].join(';\n'))
  }
}

export const MISHAPS = {
  'a lost device': () => {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- called with its `this` below
    const { createCommandEncoder } = GPUDevice.prototype
    GPUDevice.prototype.createCommandEncoder = function (descriptor) {
      this.destroy()
      return createCommandEncoder.call(this, descriptor)
    }
  },
  // A trap unwinds through the module's next step, as it does after a panic.
  'a panic': () => {
    GPUQueue.prototype.submit = () => {
      throw new WebAssembly.RuntimeError('unreachable')
    }
  },
}

/** Sets a mishap up for the GPU's next batch, and waits for the engine's worker and its helper. */
export function provoke(page: Page, mishap: string): Promise<void> {
  return page.evaluate(
    (mishap) =>
      new Promise<void>((resolve) => {
        const channel = new BroadcastChannel('obeyed')
        let answers = 0
        channel.onmessage = () => ++answers === 2 && resolve()
        new BroadcastChannel('orders').postMessage(mishap)
      }),
    mishap,
  )
}
