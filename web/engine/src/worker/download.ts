import { messageOf } from './errors.js'

/** Gets a whole file, and tells `onChunk` the size of each piece as it arrives. */
export type Read = (url: URL, onChunk?: (bytes: number) => void) => Promise<Uint8Array<ArrayBuffer>>

export const download: Read = async (url, onChunk) => {
  try {
    // A cached copy is used only if the server confirms it, so that two models never get mixed.
    const response = await fetch(url, { cache: 'no-cache' })
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`)

    return await gather(response.body, Number(response.headers.get('Content-Length')), onChunk)
  } catch (cause) {
    throw new Error(`Could not download ${url.href}: ${messageOf(cause)}`, { cause })
  }
}

/**
 * Copies each chunk into place at once, while the next is on its way. `expected` is only a guess:
 * a compressed file is longer than its header says.
 */
export async function gather(
  body: ReadableStream<Uint8Array>,
  expected: number,
  onChunk?: (bytes: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const reader = body.getReader()
  let room = new Uint8Array(expected)
  let filled = 0
  for (let chunk; (chunk = (await reader.read()).value); filled += chunk.length) {
    if (filled + chunk.length > room.length) {
      const before = room
      room = new Uint8Array(2 * (filled + chunk.length))
      room.set(before)
    }
    room.set(chunk, filled)
    onChunk?.(chunk.length)
  }
  return filled === room.length ? room : room.slice(0, filled)
}
