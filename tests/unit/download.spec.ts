import { expect, test } from '@playwright/test'
import fc from 'fast-check'
import { gather } from '../../web/engine/src/worker/download.js'

test('chunks come out whole, whatever length was announced', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.uint8Array()),
    fc.nat(100),
    async (chunks, announced) => {
      const body = new ReadableStream<Uint8Array>({
        start(controller) {
          for (const chunk of chunks) controller.enqueue(chunk)
          controller.close()
        },
      })
      expect([...(await gather(body, announced))]).toEqual(chunks.flatMap((chunk) => [...chunk]))
    },
  )
  await fc.assert(property, { seed: 1 })
})
