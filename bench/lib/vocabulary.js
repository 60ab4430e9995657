// An endless, made-up vocabulary with the statistics of a real one.
//
// Frequency falls as 1/rank among the core words (Zipf's law) and as rank^-1.8 beyond them, so the
// number of distinct words grows as tokens^0.56 (Heaps' law).

const CORE_WORDS = 8000;
const TAIL_EXPONENT = 1.8;
/** Damps the first ranks, so that the commonest word is 6% of the text, as "the" is. */
const RANK_SHIFT = 1.2;
const CORE_MASS = Math.log(CORE_WORDS / RANK_SHIFT);
const TAIL_MASS = 1 / (TAIL_EXPONENT - 1);
const CORE_SHARE = CORE_MASS / (CORE_MASS + TAIL_MASS);
const MAX_RANK = 2 ** 30;
const CACHED_WORDS = 1 << 18;
const QUANTILES = 1 << 18;

const COMMONEST = `the of and to a in is that for it as with was on be by at this are or from not
  an but have which you all can if will one their has more when also other there into`.split(/\s+/);
const ONSETS = "b c d f g h l m n p r s t v w k j br ch cl cr dr fl gr pl pr sh sp st th tr".split(
  " ",
);
const VOWELS = "a e i o u a e i o ea ou".split(" ");
const CODAS = ["", "", "", "", "", "n", "r", "l", "t", "m", "s", "d"];
const ENDINGS = ["", "", "", "", "", "", "s", "ed", "ing", "er"];

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed) {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The inverse of the cumulative distribution. */
function rankAt(share) {
  if (share < CORE_SHARE) {
    return Math.floor(RANK_SHIFT * (Math.exp((share / CORE_SHARE) * CORE_MASS) - 1));
  }
  const rest = (1 - share) / (1 - CORE_SHARE);
  return Math.floor(Math.min(CORE_WORDS * rest ** -TAIL_MASS, MAX_RANK));
}

const coreRanks = Uint16Array.from({ length: QUANTILES }, (_, at) =>
  rankAt(Math.min(at / QUANTILES, CORE_SHARE)),
);

export function drawRank(random) {
  const share = random();
  return share < CORE_SHARE ? coreRanks[(share * QUANTILES) | 0] : rankAt(share);
}

/** A word that is not among the few hundred commonest: what a page is about. */
export function drawTopicRank(random) {
  return rankAt(0.55 + 0.45 * random());
}

/** Rarer words are longer. No word has a q, x or z, which leaves those for planted words. */
function spell(rank) {
  if (rank < COMMONEST.length) return COMMONEST[rank];
  const random = seededRandom(Math.imul(rank, 0x2c1b3c6d));
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const syllables = Math.max(1, Math.floor(Math.log10(rank) * 0.45 + random() * 1.2));
  let word = "";
  for (let count = 0; count < syllables; count++) word += pick(ONSETS) + pick(VOWELS) + pick(CODAS);
  return word + pick(ENDINGS);
}

const cachedWords = Array.from({ length: CACHED_WORDS }, (_, rank) => spell(rank));

export function wordOf(rank) {
  return rank < CACHED_WORDS ? cachedWords[rank] : spell(rank);
}
