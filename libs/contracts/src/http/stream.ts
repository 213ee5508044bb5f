import { z } from 'zod';
import { id } from '../text.js';

export const streamQuery = z.strictObject({ hotelId: id.optional(), roomId: id.optional() });
export type StreamQuery = z.infer<typeof streamQuery>;
