/** The index from which on `isPast` holds, found by halving. The length if it never does. */
export function firstWhere<T>(items: readonly T[], isPast: (item: T) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (isPast(items[middle] as T)) high = middle
    else low = middle + 1
  }
  return low
}
