/**
 * An English grammar checker that runs in a worker, on the user's own device.
 *
 *     const checker = await createChecker()
 *     const [first] = await checker.check('My brother work in a bank.')
 *     first.replacements // ['works']
 */

export { createChecker } from './checker.js'
export type * from './types.js'
