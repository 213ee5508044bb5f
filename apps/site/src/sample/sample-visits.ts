import type { Furnishing } from './furnishing.js';

export async function sampleVisits(_furnishing: Furnishing): Promise<void> {}
