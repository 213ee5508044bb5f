import { Client, type Dispatcher } from 'undici';
import { BACK_OFF_MS, type Generator, type Load } from './generator.js';
import { ANSWER_TIMEOUT_MS, API, failureKind, type SiteClient } from './site-client.js';
import { DETAILS, type Stay } from './workload.js';

const PATH = `${API}/bookings`;
const DETAILS_JSON = JSON.stringify(DETAILS).slice(1);

/** Each caller has a connection to one of the sites, and books again as soon as it is answered. */
export function httpGenerator(site: SiteClient, token: string): Generator {
  const headers = ['authorization', `Bearer ${token}`, 'content-type', 'application/json'];

  async function caller(load: Load, url: string): Promise<void> {
    const client = new Client(url, { headersTimeout: ANSWER_TIMEOUT_MS, bodyTimeout: ANSWER_TIMEOUT_MS });
    await new Promise<void>((resolve) => keepBooking(client, headers, load, resolve));
    await client.destroy();
  }

  return {
    async run(load: Load): Promise<void> {
      const urls = Array.from({ length: load.callers }, (_, index) => site.urls[index % site.urls.length] as string);
      await Promise.all(urls.map((url) => caller(load, url)));
    },
    catchUp: () => site.synchronise(),
  };
}

/** On the bare dispatcher, with no stream or promise for each request: the server may need these cores. */
function keepBooking(client: Client, headers: string[], { nextStay, tally, stop }: Load, done: () => void): void {
  let stay: Stay;
  let sentAt = 0;
  let status = 0;
  let answer = '';

  function book(): void {
    if (stop.aborted) return done();
    stay = nextStay();
    answer = '';
    const body = `{"roomId":"${stay.roomId}","start":"${iso(stay.start)}","end":"${iso(stay.end)}",${DETAILS_JSON}`;
    sentAt = performance.now();
    client.dispatch({ method: 'POST', path: PATH, headers, body }, handler);
  }

  function backOff(kind: string): void {
    tally.other(kind);
    setTimeout(book, BACK_OFF_MS);
  }

  const handler: Dispatcher.DispatchHandler = {
    onRequestStart: () => {},
    onResponseStart: (_, statusCode) => void (status = statusCode),
    onResponseData: (_, chunk) => void (answer += chunk.toString('latin1')),
    onResponseError: (_, error) => backOff(failureKind(error)),
    onResponseEnd: () => {
      const milliseconds = performance.now() - sentAt;
      const { id, code } = parse(answer);
      if (status === 201 && id) tally.booked(id, stay, milliseconds);
      else if (status === 409 && code === 'room-taken') tally.clashed(milliseconds);
      else return backOff(`${status} ${status === 202 ? 'undecided' : (code ?? 'unreadable')}`);
      book();
    },
  };
  book();
}

function iso(instant: number): string {
  return `${new Date(instant).toISOString().slice(0, 19)}Z`;
}

function parse(answer: string): { id?: string; code?: string } {
  try {
    return (JSON.parse(answer) as object | null) ?? {};
  } catch {
    return {};
  }
}
