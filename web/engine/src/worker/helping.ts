// A helper's own side.

import * as cpu from '#wasm/cpu/emend.js'
import { messageOf } from './errors.js'
import { watchGpuDevices } from './gpu-watch.js'
import { type Assignment, buffersOf, type FromHelper, type ToHelper } from './helper-protocol.js'
import type { Host } from './host.js'

interface Encoder {
  forward(values: Float32Array, lengths: Uint32Array): Float32Array | Promise<Float32Array>
}

/** Returns the function that takes a helper's messages. */
export function createHelping(host: Host, fail: (cause: unknown) => void) {
  let encoder: Encoder | undefined
  let queue = Promise.resolve()

  async function answer(message: ToHelper): Promise<void> {
    let hidden: Float32Array = new Float32Array()
    if (message.type !== 'forward') encoder = await load(message)
    else if (encoder) hidden = await encoder.forward(message.values, message.lengths)
    host.send({ type: 'done', hidden } satisfies FromHelper, buffersOf([hidden]))
  }

  async function load(assignment: Assignment): Promise<Encoder> {
    if (assignment.type === 'help-on-cpu') {
      await cpu.default({ module_or_path: assignment.module })
      return new cpu.Encoder(assignment.heads, assignment.layers)
    }
    watchGpuDevices(fail)
    const gpu = await loadGpuModule(await host.read(new URL(assignment.module)))
    const files = new gpu.ModelFiles(assignment.files.manifest)
    for (const [name, content] of assignment.files.contents) files.add(name, content)
    return gpu.GpuEncoder.load(files)
  }

  return (message: ToHelper) => {
    queue = queue.then(() => answer(message)).catch(fail)
  }
}

async function loadGpuModule(code: Uint8Array) {
  try {
    const gpu = await import('#wasm/webgpu/emend.js')
    await gpu.default({ module_or_path: code })
    return gpu
  } catch (cause) {
    throw new Error(`Could not load the webgpu module: ${messageOf(cause)}`, { cause })
  }
}
