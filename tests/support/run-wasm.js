// Cargo's runner for tests that were built as wasm. They can print nothing, and trap if one fails.

import { readFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'

const code = readFileSync(process.argv[2] ?? '')
if (!WebAssembly.validate(code)) {
  // Node 20 keeps relaxed SIMD behind a flag, and only its optimising compiler gets it right.
  setFlagsFromString('--experimental-wasm-relaxed-simd')
  setFlagsFromString('--no-liftoff')
}
const { instance } = await WebAssembly.instantiate(code)
const main = /** @type {(count: number, addresses: number) => number} */ (instance.exports.main)
process.exitCode = main(0, 0)
