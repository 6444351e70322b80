// The messages between a checker and its worker.

import type { Backend, CheckOptions, Progress, Suggestion } from './types.js'

export type Settings = Omit<CheckOptions, 'signal'>

export interface CheckRequest {
  type: 'check'
  id: number
  text: string
  settings: Settings
}

/** Absolute URLs of what an engine is made from. */
export interface Sources {
  cpuModule: string
  /** For a runtime that lacks relaxed SIMD. */
  plainCpuModule: string
  gpuModule: string
  modelFolder: string
  /** A bundler takes the model's files out of their folder. These come first, by name. */
  modelFiles: Record<string, string>
}

export interface Plan {
  /** `auto` here means that there is a GPU worth trying. */
  backend: Backend | 'auto'
  threads: number
  sources: Sources
}

export type ToWorker = ({ type: 'load' } & Plan) | CheckRequest | { type: 'abort'; id: number }

export type CheckReply =
  | { type: 'answer'; id: number; suggestions: Suggestion[] }
  /** The request was at fault, and the engine is well. */
  | { type: 'refusal'; id: number; message: string }

export type FromWorker =
  | { type: 'progress'; progress: Progress }
  /** Sent again whenever the back end changes. */
  | { type: 'ready'; backend: Backend }
  | CheckReply
  /** The engine is beyond use, and will answer nothing more. */
  | { type: 'failure'; message: string }
