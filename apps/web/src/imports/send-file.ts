import type { ImportLine, ImportQuery, ProblemView } from '@roomlog/contracts';
import { fetchFrom } from '../api/exchange.js';
import { ApiProblem, Unreachable } from '../api/problem.js';
import { currentSite } from '../connection/sites.js';

/** What the user has said about the file. */
export interface Choices extends Pick<
  ImportQuery,
  'dateOrder' | 'encoding' | 'year' | 'sheet' | 'roomId' | 'tentative'
> {
  createRooms?: 'true';
  mapping?: Record<string, string>;
  /** For a name in the file, the id of its room, or null to skip its rows. */
  rooms?: Record<string, string | null>;
}

export interface Sending {
  file: File;
  hotelId: string;
  choices: Choices;
  dryRun: boolean;
}

/** By its name, as Windows calls a CSV file a workbook. The site tells those two apart by their bytes. */
const typeOf = ({ name, type }: File): string =>
  type === 'text/calendar' || /\.(?:ics|ical)$/i.test(name) ? 'text/calendar' : 'application/octet-stream';

function lost(): never {
  throw new Unreachable();
}

/** The answer's lines, as they come. It is not sent again by itself, as an import can take minutes. */
export async function* sendFile(
  { file, hotelId, choices, dryRun }: Sending,
  signal: AbortSignal,
): AsyncGenerator<ImportLine> {
  const given = Object.entries<unknown>({ ...choices, hotelId, dryRun }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, typeof value === 'string' ? value : JSON.stringify(value)]],
  );
  const response = await fetchFrom(currentSite(), `/imports?${new URLSearchParams(given)}`, {
    method: 'POST',
    headers: { 'Content-Type': typeOf(file), Accept: 'application/x-ndjson' },
    body: file,
    signal,
  }).catch(lost);
  if (!response.ok) throw new ApiProblem((await response.json().catch(lost)) as ProblemView);
  const reader = (response.body ?? lost()).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; ;) {
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = (rest + value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) if (line) yield JSON.parse(line) as ImportLine;
  }
}
