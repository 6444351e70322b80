/**
 * An English grammar checker that runs in a worker, on the user's own device.
 *
 *     const checker = await createChecker()
 *     const [first] = await checker.check('My brother work in a bank.')
 *     first.replacements // ['works']
 */

import { browser } from './browser.js'
import { createCheckerOn } from './checker.js'
import type { Checker, CheckerOptions } from './types.js'

export type * from './types.js'

/** Loads the model into a worker. Rejects with the cause if it cannot. */
export function createChecker(options: CheckerOptions = {}): Promise<Checker> {
  return createCheckerOn(browser, options)
}
