/** One contender's measurements. */
export class Samples {
  readonly #values: number[] = []

  add(value: number): void {
    this.#values.push(value)
  }

  get median(): number {
    return this.#quantile(0.5)
  }

  get p95(): number {
    return this.#quantile(0.95)
  }

  #quantile(share: number): number {
    const sorted = this.#values.toSorted((a, b) => a - b)
    const place = share * (sorted.length - 1)
    const [below = NaN, above = below] = sorted.slice(Math.floor(place))
    return below + (above - below) * (place % 1)
  }
}

/**
 * Gives each input to every contender in turn, so that a machine whose speed wanders slows them all
 * alike. A contender resolves to its own time. Those of the first `warmUps` inputs are dropped.
 */
export async function interleave<Input, Name extends string>(
  inputs: Input[],
  warmUps: number,
  contenders: Record<Name, (input: Input) => Promise<number>>,
): Promise<Record<Name, Samples>> {
  const names = Object.keys(contenders) as Name[]
  const entries = names.map((name) => [name, new Samples()] as const)
  for (const [round, input] of inputs.entries()) {
    for (const [name, samples] of entries) {
      const milliseconds = await contenders[name](input)
      if (round >= warmUps) samples.add(milliseconds)
    }
  }
  return Object.fromEntries(entries) as Record<Name, Samples>
}
