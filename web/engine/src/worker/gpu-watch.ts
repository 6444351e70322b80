/**
 * Reports when a GPU device that this worker opens from now on can no longer be trusted.
 *
 * wgpu asks for its device inside wasm and never hands it out, so the request is the only place to
 * see it. After a loss or an error WebGPU goes on accepting work, and the results are meaningless.
 */
export function watchGpuDevices(onFailure: (error: Error) => void): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- called with its `this` below
  const { requestDevice } = GPUAdapter.prototype

  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor)
    void device.lost.then(({ message, reason }) => {
      onFailure(new Error(`The GPU device was lost: ${message || reason}`))
    })
    device.addEventListener('uncapturederror', ({ error }) => {
      onFailure(new Error(`The GPU reported an error: ${error.message}`))
    })
    return device
  }
}
