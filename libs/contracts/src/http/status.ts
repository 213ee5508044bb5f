import { z } from 'zod';

export const statusView = z
  .object({
    site: z.string(),
    cutOff: z.boolean(),
    ageSeconds: z.int().describe('Since the last moment of which this site is known to have seen everything'),
    behind: z.int().nullable().describe('Records of the log that it has yet to read. Null if the log does not answer'),
    decisions: z.int().describe('Those that it has read'),
    halted: z.array(z.object({ partition: z.int(), why: z.string() })),
    diskFull: z.boolean(),
    undecided: z.int().describe('Its commands that wait for a decision'),
    queued: z.int().describe('Requests that it took while cut off, and has yet to send'),
    outbox: z
      .object({ pending: z.int(), failed: z.int(), oldestSeconds: z.int() })
      .describe("The whole chain's mail and webhook calls, and how long the oldest pending one has waited"),
  })
  .meta({ id: 'Status' });
export type StatusView = z.infer<typeof statusView>;

export interface StatusRoutes {
  'GET /status': { answer: StatusView };
}
