import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bookingNotice, inboxReceived } from '@roomlog/contracts';
import { createParser } from 'eventsource-parser';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { Webhooks } from '../../apps/site/src/webhooks/webhooks.js';
import { useScene } from '../api/routes/scene.js';
import { briefingOf } from './briefing.js';
import { install, missingPython, schemathesis } from './schemathesis.js';

const MINUTE = 60_000;
const { ROOMLOG_SEED: seed = '1', ROOMLOG_RUNS: runs } = process.env;
/** A long run also tries every boundary of every field, and chains of requests. */
const EFFORT = runs
  ? ['--phases=examples,coverage,fuzzing,stateful', `--max-examples=${runs}`]
  : ['--phases=examples,fuzzing', '--max-examples=5'];

/** They need an empty chain, a site that is cut off, and a company's provider. */
const NEVER_SERVED = [
  'POST /api/v1/sample',
  'POST /api/v1/queue/{id}/withdraw',
  'POST /api/v1/company-sign-in',
  'POST /api/v1/company-sign-in/return',
];

const TABLETS = /\/screen(\/|$)/;

const missing = missingPython();
if (missing) console.warn(`\nSKIPPED: Schemathesis cannot run. Install ${missing}.\n`);

interface Exchange {
  route: string;
  status: number;
  generated: boolean;
  stream?: string;
}

describe.skipIf(missing)('Schemathesis', () => {
  beforeAll(install, 10 * MINUTE);
  // Whatever address it makes up, nothing is posted there. The scene keeps mail, and resolves no name.
  beforeAll(() => void vi.spyOn(Webhooks.prototype, 'send').mockResolvedValue(undefined));
  const scene = useScene();

  test(
    'finds no server error, and no answer outside the document',
    { timeout: (runs ? 240 : 10) * MINUTE },
    async ({ signal }) => {
      const { system, cast } = scene();
      const { folder, sites } = system;
      await writeFile(join(folder, 'scene.json'), JSON.stringify(await briefingOf(scene())));
      const args = [`${sites[0].url}/api/v1/openapi.json`, `--url=${sites[0].url}`, `--seed=${seed}`, ...EFFORT];

      const { status, report } = await schemathesis(folder, args, signal);

      if (runs) console.log(report);
      expect(status, report).toBe(0);
      const journal = (await readFile(join(folder, 'journal.jsonl'), 'utf8')).trim().split('\n');
      const exchanges = journal.map((line) => JSON.parse(line) as Exchange);
      const served = exchanges.filter((each) => each.status < 300);
      // A run that was turned away at the door would find nothing either.
      // A tablet's requests name what is there at that moment, so they need only get past it.
      const admitted = exchanges.filter((each) => TABLETS.test(each.route) && ![401, 403].includes(each.status));
      const reached = new Set([...served, ...admitted].map(({ route }) => route));
      const unserved = exchanges.filter(({ route }) => !reached.has(route));
      expect(new Set(unserved.map(({ route }) => route))).toEqual(new Set(NEVER_SERVED));
      expect(served.filter(({ generated }) => generated).length).toBeGreaterThan(200);
      await cast['chain admin'].agent.get('/users').expect(200);
      const streamed = served.map(({ stream = '' }) => stream).join('');
      expect(streamed).toContain('event: booking.confirmed');
      checkEvents(streamed);
    },
  );
});

/** OpenAPI 3.0 cannot give a schema to JSON within a string, so the document only names these. */
function checkEvents(stream: string): void {
  const schemas: Record<string, z.ZodType> = { 'inbox.received': inboxReceived, 'inbox.read': z.object({}) };
  const onEvent = ({ event = '', data }: { event?: string; data: string }): void => {
    const sent: unknown = JSON.parse(data);
    expect((schemas[event] ?? bookingNotice).parse(sent)).toEqual(sent);
  };
  createParser({ onEvent }).feed(stream);
}
