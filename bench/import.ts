import { setTimeout as sleep } from 'node:timers/promises';
import { IMPORT_TYPES, type ImportCounts } from '@roomlog/contracts';
import { sendFile } from '../apps/cli/src/import/send-file.js';
import { roomlogServer } from './roomlog-server.js';
import type { Rig } from './sides.js';
import { markdown, whole } from './table.js';
import { MEASURED_YEAR, ROOMS, ROOMS_IN_A_HOTEL, WARM_UP_YEAR, type Server } from './workload.js';

const SIZES = [10_000, 100_000];
const WARM_UP_ROWS = 5000;
const HOUR = 3_600_000;
/** Milliseconds between a desk's answer and its next booking. */
const DESK_PAUSE = 10;
const HEADINGS = ['file', 'rows', 'seconds', 'rows/s', 'first progress s', 'desk p50 ms', 'desk p99 ms', 'desk max ms'];

/** Each room of the first hotel in turn, hour after hour. */
function slotOf(index: number, year: number): { room: string; start: string; end: string } {
  const start = Date.UTC(year, 0, 1) + Math.floor(index / ROOMS_IN_A_HOTEL) * HOUR;
  const room = ROOMS[index % ROOMS_IN_A_HOTEL]?.id ?? '';
  return { room, start: new Date(start).toISOString(), end: new Date(start + HOUR).toISOString() };
}

function fileOf(format: 'csv' | 'ics', rows: number, year: number): Buffer {
  const slots = Array.from({ length: rows }, (_, index) => slotOf(index, year));
  if (format === 'csv') {
    const lines = slots.map(({ room, start, end }, index) => `${room},${start},${end},Meeting ${index}\n`);
    return Buffer.from(`room,start,end,title\n${lines.join('')}`);
  }
  const basic = (time: string): string => time.replaceAll(/[-:]|\.000/g, '');
  const events = slots.map(
    ({ room, start, end }, index) =>
      `BEGIN:VEVENT\r\nUID:${index}\r\nDTSTART:${basic(start)}\r\nDTEND:${basic(end)}\r\nLOCATION:${room}\r\nSUMMARY:Meeting ${index}\r\nEND:VEVENT\r\n`,
  );
  return Buffer.from(`BEGIN:VCALENDAR\r\n${events.join('')}END:VCALENDAR\r\n`);
}

/** Books the same rooms, one request at a time, in another year. It gives how long each took, the quickest first. */
async function workAtTheDesk({ url, token }: Server, over: AbortSignal): Promise<number[]> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const waits: number[] = [];
  while (!over.aborted) {
    const { room: roomId, ...period } = slotOf(waits.length, MEASURED_YEAR + 10);
    const body = JSON.stringify({ roomId, ...period, title: 'At the desk' });
    const asked = performance.now();
    const answer = await fetch(`${url}/api/v1/bookings`, { method: 'POST', headers, body });
    const text = await answer.text();
    if (answer.status !== 201) throw new Error(`a desk was answered ${answer.status}: ${text}`);
    waits.push(performance.now() - asked);
    await sleep(DESK_PAUSE);
  }
  return waits.toSorted((a, b) => a - b);
}

/** In seconds: until the first line of the answer, and until the bookings can be listed. */
async function timeImport(server: Server, type: string, bytes: Buffer, rows: number): Promise<[number, number]> {
  const began = performance.now();
  const query = new URLSearchParams({ hotelId: ROOMS[0]?.hotelId ?? '' });
  let [firstLine, counts] = [0, undefined as ImportCounts | undefined];
  for await (const line of sendFile({ url: server.url, token: server.token, query, type, bytes })) {
    firstLine ||= performance.now();
    if (line.type === 'end') counts = line;
  }
  if (counts?.accepted !== rows) throw new Error(`an import of ${rows} rows ended with ${JSON.stringify(counts)}`);
  await server.settle();
  return [(firstLine - began) / 1000, (performance.now() - began) / 1000];
}

async function measure(server: Server, format: 'csv' | 'ics', rows: number): Promise<string[]> {
  const type = IMPORT_TYPES[format];
  await timeImport(server, type, fileOf(format, WARM_UP_ROWS, WARM_UP_YEAR), WARM_UP_ROWS);
  const bytes = fileOf(format, rows, MEASURED_YEAR);
  const over = new AbortController();
  const [waits, [firstLine, seconds]] = await Promise.all([
    workAtTheDesk(server, over.signal),
    timeImport(server, type, bytes, rows).finally(() => over.abort()),
  ]);
  const desk = [0.5, 0.99, 1].map((share) => (waits[Math.ceil(share * waits.length) - 1] ?? NaN).toFixed(0));
  return [format, whole(rows), seconds.toFixed(1), whole(rows / seconds), firstLine.toFixed(1), ...desk];
}

/** One import into a fresh site for each line, while a desk books beside it. */
export async function importTable({ options, signal }: Rig): Promise<string> {
  const body: string[][] = [];
  for (const format of ['csv', 'ics'] as const) {
    for (const rows of SIZES) {
      signal.throwIfAborted();
      body.push(await roomlogServer(options)((server) => measure(server, format, rows)));
      console.error(`Import: ${body.at(-1)?.join(', ')}`);
    }
  }
  return [
    markdown(HEADINGS, new Set(['file']), body),
    '',
    `On the embedded log, into ${ROOMS_IN_A_HOTEL} rooms, with the whole report, until the bookings can be listed.`,
    'The desk books the same rooms, one request at a time. The target is the rate of bookings over HTTP.',
  ].join('\n');
}
