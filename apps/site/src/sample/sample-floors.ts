import type { Furnishing } from './furnishing.js';

export async function sampleFloors(_furnishing: Furnishing): Promise<void> {}
