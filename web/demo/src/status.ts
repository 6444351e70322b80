// What the page says about the checker.

import type { Backend, Progress } from 'emend'
import { errorBox, progressBar, sizeLabel, statusLine } from './elements.js'

const BACKEND_NAMES: Record<Backend, string> = { cpu: 'the CPU', webgpu: 'WebGPU' }

export function showProgress({ loaded, total }: Progress): void {
  showState('loading', loaded < total ? 'Loading the model' : 'Starting the model')
  progressBar.max = total
  progressBar.value = loaded
  sizeLabel.textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`
}

export function showReady(backend: Backend): void {
  showState('ready', `Running on ${BACKEND_NAMES[backend]}`)
  errorBox.hidden = true
}

export function showFailure(summary: string, cause: unknown): void {
  showState('failed', 'Not checking')
  errorBox.textContent = `${summary} ${cause instanceof Error ? cause.message : String(cause)}`
  errorBox.hidden = false
}

function showState(state: 'loading' | 'ready' | 'failed', text: string): void {
  statusLine.dataset.state = state
  // A screen reader would announce even the same words again.
  if (statusLine.textContent !== text) statusLine.textContent = text
  progressBar.hidden = sizeLabel.hidden = state !== 'loading'
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1)
}
