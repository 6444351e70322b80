// What the page says about the checker.

import type { Backend, Progress } from 'emend'
import { detailLabel, errorBox, progressBar, statusLine } from './elements.js'

const BACKEND_NAMES: Record<Backend, string> = { cpu: 'the CPU', webgpu: 'WebGPU' }

export function showLoading(progress?: Progress): void {
  const { loaded, total } = progress ?? { loaded: 0, total: 1 }
  showState('loading', loaded < total ? 'Loading the model' : 'Starting the model')
  progressBar.value = loaded / total
  detailLabel.textContent = progress ? `${megabytes(loaded)} of ${megabytes(total)} MB` : ''
}

export function showReady(backend: Backend): void {
  showState('ready', `Running on ${BACKEND_NAMES[backend]}`)
}

export function showTiming(text: string, milliseconds: number): void {
  const count = text.match(/\S+/g)?.length ?? 0
  const words = count === 1 ? '1 word' : `${count} words`
  detailLabel.textContent = `Last check: ${words} in ${Math.ceil(milliseconds)} ms`
}

export function showFailure(summary: string, cause: unknown): void {
  showState('failed', 'Not checking')
  showError(`${summary} ${cause instanceof Error ? cause.message : String(cause)}`)
}

export function showError(message: string): void {
  errorBox.textContent = message
}

function showState(state: 'loading' | 'ready' | 'failed', text: string): void {
  statusLine.dataset.state = state
  // A screen reader would announce even the same words again.
  if (statusLine.textContent !== text) statusLine.textContent = text
  progressBar.hidden = state !== 'loading'
  detailLabel.textContent = errorBox.textContent = ''
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1)
}
