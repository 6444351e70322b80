import { readFile } from 'node:fs/promises'
import { arch, availableParallelism, cpus, totalmem, type } from 'node:os'
import { join } from 'node:path'
import { PEERS } from './paths.js'
import { run } from './programs.js'
import { table } from './report.js'

/** Those that decide which integer kernel runs, ours or a peer's, as Linux names them. */
const INSTRUCTIONS = ['avx2', 'avx_vnni', 'avx512_vnni', 'amx_int8', 'asimddp', 'i8mm']

export async function describeMachine(): Promise<string> {
  const flags = (await readFile('/proc/cpuinfo', 'utf8').catch(() => '')).split(/\s+/)
  const processor = [
    cpus()[0]?.model ?? 'Unknown',
    `${availableParallelism()} cores`,
    ...INSTRUCTIONS.filter((name) => flags.includes(name)),
  ]
  const rust = (await run('rustc', ['--version'])).split(' ', 2).join(' ')
  const peers = await Promise.all(['onnxruntime-node', 'onnxruntime-web', 'harper.js'].map(version))
  return table(
    ['', ''],
    [
      ['Processor', processor.join(', ')],
      ['System', `${type()} ${arch()}, ${Math.round(totalmem() / 2 ** 30)} GiB`],
      ['Tools', `${rust}, Node.js ${process.versions.node}`],
      ['Peers', peers.join(', ')],
    ],
  )
}

async function version(name: string): Promise<string> {
  const manifest = await readFile(join(PEERS, name, 'package.json'), 'utf8')
  return `${name} ${(JSON.parse(manifest) as { version: string }).version}`
}
