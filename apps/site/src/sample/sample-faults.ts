import type { Furnishing } from './furnishing.js';

export async function sampleFaults(_furnishing: Furnishing): Promise<void> {}
