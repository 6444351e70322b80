import { messageOf } from './errors.js'

/** Gets a whole file, and tells `onChunk` the size of each piece as it arrives. */
export type Read = (url: URL, onChunk?: (bytes: number) => void) => Promise<Uint8Array<ArrayBuffer>>

export const download: Read = async (url, onChunk) => {
  try {
    // A cached copy is used only if the server confirms it, so that two models never get mixed.
    const response = await fetch(url, { cache: 'no-cache' })
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`)

    const chunks: Uint8Array[] = []
    const reader = response.body.getReader()
    for (let chunk; (chunk = (await reader.read()).value); chunks.push(chunk))
      onChunk?.(chunk.length)
    return join(chunks)
  } catch (cause) {
    throw new Error(`Could not download ${url.href}: ${messageOf(cause)}`, { cause })
  }
}

/** A Blob or a Response would copy each chunk several times. */
function join(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0))
  let filled = 0
  for (const chunk of chunks) {
    whole.set(chunk, filled)
    filled += chunk.length
  }
  return whole
}
