// The other end of `crates/bench`.

import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { MODEL, program } from './paths.js'

/** The bytes are counted from what the heap held before the work. */
export interface Cost {
  milliseconds: number
  peakBytes: number
  keptBytes: number
}

export interface NativeEngine extends AsyncDisposable {
  loading: Cost
  subwords(sentence: string): Promise<number[]>
  /** The embeddings and the layers alone, on one thread. */
  encode(sentences: string[]): Promise<Cost>
  check(text: string): Promise<{ cost: Cost; suggestions: number }>
}

/** Each is a process, with a cache of its own. */
export async function startNativeEngine(threads = 1): Promise<NativeEngine> {
  const child = spawn(program('emend-bench'), [MODEL, String(threads)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const closed = new Promise((resolve) => child.on('close', resolve))
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()

  async function next<Answer>(): Promise<Answer> {
    const line = await lines.next()
    if (line.done) throw new Error('The native engine has stopped.')
    return JSON.parse(line.value) as Answer
  }

  function ask<Answer>(request: object): Promise<Answer> {
    child.stdin.write(`${JSON.stringify(request)}\n`)
    return next()
  }

  return {
    loading: await next(),
    subwords: (subwords) => ask({ subwords }),
    encode: (encode) => ask({ encode }),
    check: (check) => ask({ check }),
    async [Symbol.asyncDispose]() {
      child.stdin.end()
      await closed
    },
  }
}
