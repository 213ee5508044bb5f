import { Printings } from './printings.js';

export const DAY_SHEET = { controllers: [], providers: [Printings] };
