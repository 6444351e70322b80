// An encoder of the shipped shape for ONNX Runtime, in the fused operators that its transformer
// optimiser and its dynamic quantiser leave. The weights are random, which costs the same time.

import { randomFillSync } from 'node:crypto'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { GENERATED, MODEL } from '../paths.js'
import { Graph } from './graph.js'
import { encoderFile, type Precision } from './session.js'

type Architecture = Record<
  'width' | 'layers' | 'attention_heads' | 'feed_forward' | 'positions',
  number
>

/** Gives weights about the spread of trained ones, so that no value overflows or vanishes. */
const WEIGHT_STEP = 0.0005

/** Resolves to the file's path. It is written anew each time, and so follows the shipped shape. */
export async function writeEncoder(precision: Precision): Promise<string> {
  const read = async <Content>(name: string) =>
    JSON.parse(await readFile(join(MODEL, name), 'utf8')) as Content
  const { architecture } = await read<{ architecture: Architecture }>('manifest.json')
  const { vocab } = await read<{ vocab: object }>('tokenizer.json')
  const path = join(GENERATED, encoderFile(precision))
  await mkdir(GENERATED, { recursive: true })
  await writeFile(path, encoder(architecture, Object.keys(vocab).length, precision))
  return path
}

function encoder(architecture: Architecture, vocabulary: number, precision: Precision): Uint8Array {
  const { width, layers, attention_heads, feed_forward, positions } = architecture
  const graph = new Graph()
  const { lookUp, multiply, attend } = (precision === 'int8' ? inIntegers : inFloats)(graph)
  const bias = (length: number) => floats(graph, [length])
  const norm = () => [graph.constant([width], new Float32Array(width).fill(1)), bias(width)]
  const addAndNormalize = (result: string, residual: string) =>
    graph.fused('SkipLayerNormalization', [result, residual, ...norm(), bias(width)])

  let hidden = addAndNormalize(
    lookUp('ids', [vocabulary, width]),
    lookUp('positions', [positions, width]),
  )
  for (let layer = 0; layer < layers; layer++) {
    const attended = attend(hidden, [width, 3 * width], bias(3 * width), attention_heads)
    hidden = addAndNormalize(multiply(attended, [width, width]), hidden)
    const expanded = multiply(hidden, [width, feed_forward])
    const activated = graph.fused('BiasGelu', [expanded, bias(feed_forward)])
    hidden = addAndNormalize(multiply(activated, [feed_forward, width]), hidden)
  }
  return graph.toModel(['ids', 'positions'], hidden)
}

/** The operators that hold a matrix, whose rows and columns are `dims`. */
interface Operators {
  lookUp: (indices: string, dims: number[]) => string
  multiply: (input: string, dims: number[]) => string
  attend: (input: string, dims: number[], bias: string, heads: number) => string
}

function inIntegers(graph: Graph): Operators {
  const matrix = (dims: number[]) => graph.constant(dims, randomBytes(dims))
  // One scale for a whole matrix is the quantiser's default, and its quickest choice.
  const step = graph.constant([], Float32Array.of(WEIGHT_STEP))
  const noOffset = graph.constant([], Int8Array.of(0))
  const noMask = ''
  return {
    lookUp: (indices, dims) =>
      graph.standard('DequantizeLinear', [graph.standard('Gather', [matrix(dims), indices]), step]),
    multiply: (input, dims) =>
      graph.fused('DynamicQuantizeMatMul', [input, matrix(dims), step, noOffset]),
    attend(input, dims, bias, heads) {
      const { values, scale, zero } = graph.quantize(input)
      const inputs = [values, matrix(dims), bias, scale, step, noMask, zero, noOffset]
      return graph.fused('QAttention', inputs, { num_heads: heads })
    },
  }
}

function inFloats(graph: Graph): Operators {
  return {
    lookUp: (indices, dims) => graph.standard('Gather', [floats(graph, dims), indices]),
    multiply: (input, dims) => graph.standard('MatMul', [input, floats(graph, dims)]),
    attend: (input, dims, bias, heads) =>
      graph.fused('Attention', [input, floats(graph, dims), bias], { num_heads: heads }),
  }
}

function randomBytes(dims: number[]): Int8Array<ArrayBuffer> {
  return randomFillSync(new Int8Array(dims.reduce((a, b) => a * b)))
}

function floats(graph: Graph, dims: number[]): string {
  return graph.constant(
    dims,
    new Float32Array(randomBytes(dims)).map((it) => it * WEIGHT_STEP),
  )
}
