import type { Furnishing } from './furnishing.js';

export async function samplePast(_furnishing: Furnishing): Promise<void> {}
