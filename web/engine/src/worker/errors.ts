/** Whether wasm stopped in mid-call, by a panic or for lack of memory. Its state is then unsound. */
export function isTrap(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  return isTrap(error) ? `The engine crashed: ${message}` : message
}
