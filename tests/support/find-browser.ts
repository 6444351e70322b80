import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The program that the environment variable names, or else one of the commands on the PATH. */
export function findBrowser(variable: string, commands: string[]): string {
  const found =
    process.env[variable] ??
    (process.env.PATH ?? '')
      .split(delimiter)
      .flatMap((folder) => commands.map((command) => join(folder, command)))
      .find((path) => existsSync(path))
  if (found) return found
  throw new Error(`None of ${commands.join(', ')} is on the PATH. Install one, or set ${variable}.`)
}
