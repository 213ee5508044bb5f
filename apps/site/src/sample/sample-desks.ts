import type { Furnishing } from './furnishing.js';

export async function sampleDesks(_furnishing: Furnishing): Promise<void> {}
