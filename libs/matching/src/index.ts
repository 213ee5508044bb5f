export type { Happening } from './happening.js';
