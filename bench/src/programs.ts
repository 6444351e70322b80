import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { REPOSITORY } from './paths.js'

/** Resolves to the standard output. */
export async function run(program: string, args: string[], input = ''): Promise<string> {
  const running = promisify(execFile)(program, args, { cwd: REPOSITORY })
  // A program that ends without reading its input is judged by its exit status.
  running.child.stdin?.on('error', () => undefined).end(input)
  return (await running).stdout.trim()
}
