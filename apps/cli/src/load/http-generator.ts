import { Client, type Dispatcher as Undici } from 'undici';
import { Dispatcher } from './dispatcher.js';
import type { Generator } from './generator.js';
import { ANSWER_TIMEOUT_MS, API, failureKind } from './site-client.js';
import { DETAILS, type Share, type Stay } from './workload.js';

const PATH = `${API}/bookings`;
const DETAILS_JSON = JSON.stringify(DETAILS).slice(1);

type Book = (due: number) => void;

/** Each caller has a connection to one of the sites, and they take the requests in turn. */
export function httpGenerator(urls: readonly string[], token: string, share: Share): Generator {
  const headers = ['authorization', `Bearer ${token}`, 'content-type', 'application/json'];
  const timeouts = { headersTimeout: ANSWER_TIMEOUT_MS, bodyTimeout: ANSWER_TIMEOUT_MS };

  return async (load) => {
    const { callers, nextStay, tally } = load;
    const urlOf = (n: number): string => urls[(share.index + n * share.of) % urls.length] as string;
    const clients = Array.from({ length: callers }, (_, n) => new Client(urlOf(n), timeouts));
    const idle = clients.map(callerOn);
    using dispatcher = new Dispatcher(load, (dues) => dues.forEach((due) => idle.shift()?.(due)));
    await dispatcher.run();
    await Promise.all(clients.map((client) => client.destroy()));

    /** On the bare client, with no stream or promise for each request: the server may need these cores. */
    function callerOn(client: Client): Book {
      let stay: Stay;
      let dueAt = 0;
      let status = 0;
      let answer = '';

      function book(due: number): void {
        stay = nextStay();
        dueAt = due;
        answer = '';
        const body = `{"roomId":"${stay.roomId}","start":"${iso(stay.start)}","end":"${iso(stay.end)}",${DETAILS_JSON}`;
        client.dispatch({ method: 'POST', path: PATH, headers, body }, handler);
      }

      const handler: Undici.DispatchHandler = {
        onRequestStart: () => {},
        onResponseStart: (_, statusCode) => void (status = statusCode),
        onResponseData: (_, chunk) => void (answer += chunk.toString('latin1')),
        onResponseError: (_, error) => {
          idle.push(book);
          dispatcher.failed(failureKind(error));
        },
        onResponseEnd: () => {
          const milliseconds = performance.now() - dueAt;
          const { id, code } = parse(answer);
          idle.push(book);
          if (status === 201 && id) tally.booked(id, stay, milliseconds);
          else if (status === 409 && code === 'room-taken') tally.clashed(milliseconds);
          else return dispatcher.failed(`${status} ${status === 202 ? 'undecided' : (code ?? 'unreadable')}`);
          dispatcher.decided();
          dispatcher.fill();
        },
      };
      return book;
    }
  };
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
