/** Numbers in [0, 1), the same for the same seed. */
export function seeded(seed: number): () => number {
  let count = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    count = (count + 0x9e3779b9) | 0;
    let bits = Math.imul(count ^ (count >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
