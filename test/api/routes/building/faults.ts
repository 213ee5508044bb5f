import type { Row } from '../table.js';

// prettier-ignore
export const ROWS: Row[] = [
];
