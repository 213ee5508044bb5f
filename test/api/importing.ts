import { IMPORT_LINES_TYPE, importReport, type ImportLine, type ImportReport } from '@roomlog/contracts';
import { expect } from 'vitest';
import type { Agent, SiteHandle } from '../system/site-handle.js';

export type Line = readonly [room: string, start: string, end: string, title?: string];

export const table = (lines: readonly Line[]) =>
  [
    'room,start,end,title',
    ...lines.map(([room, start, end, title = 'Review']) => `${room},${start},${end},${title}`),
  ].join('\n');

/** Each event is its properties. */
export const calendar = (...events: string[][]) =>
  ['BEGIN:VCALENDAR', ...events.flatMap((event) => ['BEGIN:VEVENT', ...event, 'END:VEVENT']), 'END:VCALENDAR', ''].join(
    '\r\n',
  );

export const sendFile = (agent: Agent, file: string | Buffer, query: object) =>
  agent
    .post('/imports')
    .query(query)
    .type(file.includes('BEGIN:VCALENDAR') ? 'text/calendar' : 'text/csv')
    .send(file);

export async function imported(agent: Agent, file: string | Buffer, query: object): Promise<ImportReport> {
  const { status, body, text } = await sendFile(agent, file, query);
  expect(status, text).toBe(200);
  return importReport.parse(body);
}

/** Each row's code, or that it was accepted. */
export const resultsOf = ({ rows }: Pick<ImportReport, 'rows'>) => rows.map(({ result, code }) => code ?? result);

/** The answer's lines as they come. To stop reading them is to hang up. */
export async function* linesOf(
  site: SiteHandle,
  token: string,
  file: string,
  hotelId: string,
): AsyncGenerator<ImportLine> {
  const { body } = await fetch(`${site.url}/api/v1/imports?hotelId=${hotelId}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'text/csv', accept: IMPORT_LINES_TYPE },
    body: file,
  });
  let rest = '';
  for await (const chunk of body!.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop()!;
    yield* lines.map((line) => JSON.parse(line) as ImportLine);
  }
}
