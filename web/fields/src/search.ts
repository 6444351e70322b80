/** The index from which on `isPast` holds, found by halving. The length if it never does. */
export function firstIndex(length: number, isPast: (index: number) => boolean): number {
  let low = 0
  let high = length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (isPast(middle)) high = middle
    else low = middle + 1
  }
  return low
}

export function firstWhere<T>(items: readonly T[], isPast: (item: T) => boolean): number {
  return firstIndex(items.length, (index) => isPast(items[index] as T))
}
