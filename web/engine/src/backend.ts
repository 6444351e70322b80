import type { Backend } from './types.js'

/** Rules out what this device lacks, before anything is downloaded. */
export async function chooseBackend(wanted: string): Promise<Backend | 'auto'> {
  switch (wanted) {
    case 'cpu':
      return 'cpu'
    case 'auto': {
      // A fallback adapter imitates a GPU in software, far more slowly than our CPU module runs.
      const adapter = await findAdapter()
      return adapter && !isFallback(adapter) ? 'auto' : 'cpu'
    }
    case 'webgpu':
      if (await findAdapter()) return 'webgpu'
      throw new Error('WebGPU is not available: there is no GPU adapter.')
    default:
      throw new TypeError(`Unknown back end "${wanted}": use "auto", "cpu" or "webgpu".`)
  }
}

async function findAdapter(): Promise<GPUAdapter | null> {
  try {
    return await navigator.gpu.requestAdapter()
  } catch {
    // Node and many browsers have no `navigator.gpu`, and an insecure page never has.
    return null
  }
}

function isFallback(adapter: GPUAdapter): boolean {
  // The flag was on the adapter itself before the standard moved it to `info`.
  const either = adapter as { isFallbackAdapter?: boolean; info?: Partial<GPUAdapterInfo> }
  return either.info?.isFallbackAdapter ?? either.isFallbackAdapter ?? false
}
