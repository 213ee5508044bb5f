import { STAFF } from '../cast.js';
import type { Row } from '../table.js';

export const ROWS: Row[] = [['GET /roll-call', STAFF, 200, { query: { hotelId: 'berlin' } }]];
