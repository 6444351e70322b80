// Programs that the slow tests run.

import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify, stripVTControlCharacters } from 'node:util'
import { REPOSITORY } from './products.js'

/** Resolves to the standard output. `env` is added to this process's environment. */
export async function run(
  program: string,
  args: string[],
  cwd: string,
  env: Record<string, string> = {},
): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env } }
  return (await promisify(execFile)(program, args, options)).stdout
}

/** The path of an editor from conda-forge, which is installed the first time. */
export async function editor(name: 'nvim' | 'code-server'): Promise<string> {
  const prefix = join(REPOSITORY, '.tools', name)
  const program = join(prefix, 'bin', name)
  if (!existsSync(program)) {
    // An interrupted installation leaves a folder that micromamba refuses.
    await rm(prefix, { recursive: true, force: true })
    const args = ['create', '--yes', '--quiet', '--channel', 'conda-forge', '--prefix', prefix]
    await run('micromamba', [...args, name], REPOSITORY).catch((cause: unknown) => {
      throw new Error(`This test needs micromamba, to install ${name}.`, { cause })
    })
  }
  return program
}

/** The address that a server prints when it starts. */
export async function firstAddress(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface({ input: output })) {
    const address = /http:\S+/.exec(stripVTControlCharacters(line))
    if (address) {
      // A server that nobody listens to would block on its next lines.
      setImmediate(() => output.resume())
      return address[0]
    }
  }
  throw new Error('The server ended without printing its address.')
}
