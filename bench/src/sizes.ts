/** How much is measured. Rounds are counted after the warm-up. */
export const FULL = {
  warmUps: 5,
  nativeRounds: 60,
  browserRounds: 60,
  documentRounds: 5,
  startRounds: 21,
  documentWords: 10_000,
  memorySentences: 10_000,
}

export type Sizes = typeof FULL

export const QUICK: Sizes = {
  warmUps: 1,
  nativeRounds: 5,
  browserRounds: 2,
  documentRounds: 1,
  startRounds: 1,
  documentWords: 500,
  memorySentences: 50,
}

/** The usual sentence, in subwords with its two markers. */
export const USUAL_LENGTH = 24

export const SENTENCE = { label: `${USUAL_LENGTH} subwords`, subwords: USUAL_LENGTH, count: 1 }

/** Of one length, so that ONNX Runtime pays for no padding. */
export const BATCH = { label: `A batch, 6 × ${USUAL_LENGTH}`, subwords: USUAL_LENGTH, count: 6 }

export type Shape = typeof SENTENCE

export const SHAPES: Shape[] = [
  { label: '12 subwords', subwords: 12, count: 1 },
  SENTENCE,
  { label: '64 subwords', subwords: 64, count: 1 },
  BATCH,
]
