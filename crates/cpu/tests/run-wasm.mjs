// Cargo's runner for tests that were built as wasm. They can print nothing, and trap if one fails.

import { readFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'

const code = readFileSync(process.argv[2])
// Node 20 keeps relaxed SIMD behind a flag.
if (!WebAssembly.validate(code)) setFlagsFromString('--experimental-wasm-relaxed-simd')
const { instance } = await WebAssembly.instantiate(code)
process.exitCode = instance.exports.main(0, 0)
