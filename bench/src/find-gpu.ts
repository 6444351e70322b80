// Prints the name of Chromium's WebGPU adapter, if it is a real one.

import { findGpu } from './chromium.js'

console.log((await findGpu()) ?? '')
