import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf'
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  type NodeProtoSchema,
  TensorProto_DataType as DataType,
  type TensorProtoSchema,
} from 'onnx-buf'

/** The domain of ONNX Runtime's own fused operators. */
const FUSED = 'com.microsoft'

type Values = Float32Array<ArrayBuffer> | Int8Array<ArrayBuffer>

/** An ONNX graph under construction. Its methods take and return the names of values. */
export class Graph {
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = []
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = []

  constant(dims: number[], values: Values): string {
    const name = `constant${this.#constants.length}`
    const dataType = values instanceof Int8Array ? DataType.INT8 : DataType.FLOAT
    const rawData = new Uint8Array(values.buffer)
    this.#constants.push({ name, dims: dims.map(BigInt), dataType, rawData })
    return name
  }

  standard(opType: string, input: string[]): string {
    return this.#add({ opType, input })
  }

  fused(opType: string, input: string[], attributes: Record<string, number> = {}): string {
    const attribute = Object.entries(attributes).map(([name, value]) => ({
      name,
      type: AttributeType.INT,
      i: BigInt(value),
    }))
    return this.#add({ opType, input, attribute, domain: FUSED })
  }

  /** Rounds activations to 8 bits as the model runs. */
  quantize(input: string): Record<'values' | 'scale' | 'zero', string> {
    const [values, scale, zero] = [`${input}.values`, `${input}.scale`, `${input}.zero`]
    this.#nodes.push({
      opType: 'DynamicQuantizeLinear',
      input: [input],
      output: [values, scale, zero],
    })
    return { values, scale, zero }
  }

  /** Each of the `inputs` is a whole number for each subword of each sentence. */
  toModel(inputs: string[], output: string): Uint8Array {
    const tensor = (name: string, elemType: DataType, axes: string[]) => {
      const dim = axes.map((value) => ({ value: { case: 'dimParam' as const, value } }))
      const value = { elemType, shape: { dim } }
      return { name, type: { value: { case: 'tensorType' as const, value } } }
    }
    const model = create(ModelProtoSchema, {
      irVersion: 8n,
      opsetImport: [
        { domain: '', version: 17n },
        { domain: FUSED, version: 1n },
      ],
      graph: {
        name: 'encoder',
        node: this.#nodes,
        initializer: this.#constants,
        input: inputs.map((name) => tensor(name, DataType.INT32, ['sentences', 'subwords'])),
        output: [tensor(output, DataType.FLOAT, ['sentences', 'subwords', 'width'])],
      },
    })
    return toBinary(ModelProtoSchema, model)
  }

  #add(node: MessageInitShape<typeof NodeProtoSchema>): string {
    const name = `value${this.#nodes.length}`
    this.#nodes.push({ ...node, output: [name] })
    return name
  }
}
