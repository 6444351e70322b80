import { createRequire } from 'node:module'
import { join } from 'node:path'
import { PEERS } from '../paths.js'
import { type Encode, openSession, type Runtime } from './session.js'

export function openNativeSession(model: string): Promise<Encode> {
  const runtime = createRequire(import.meta.url)(join(PEERS, 'onnxruntime-node')) as Runtime
  return openSession(runtime, model, 'cpu')
}
