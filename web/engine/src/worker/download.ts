import { messageOf } from './errors.js'

/** Gets a whole file, and tells `onChunk` the size of each piece as it arrives. */
export type Read = (url: URL, onChunk?: (bytes: number) => void) => Promise<Uint8Array<ArrayBuffer>>

export const download: Read = async (url, onChunk) => {
  try {
    // A cached copy is used only if the server confirms it, so that two models never get mixed.
    const response = await fetch(url, { cache: 'no-cache' })
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`)

    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        onChunk?.(chunk.length)
        output.enqueue(chunk)
      },
    })
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer())
  } catch (cause) {
    throw new Error(`Could not download ${url.href}: ${messageOf(cause)}`, { cause })
  }
}
