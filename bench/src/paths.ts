import { join, resolve } from 'node:path'

export const REPOSITORY = resolve(import.meta.dirname, '../..')
export const MODEL = join(REPOSITORY, 'models/en')
export const PACKAGE = join(REPOSITORY, 'web/engine/dist')
export const PEERS = join(REPOSITORY, 'bench/peers/node_modules')

const TARGET = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? 'target')

/** What the benchmark makes for itself. */
export const GENERATED = join(TARGET, 'bench')

export const program = (name: 'emend' | 'emend-bench') => join(TARGET, 'release', name)
