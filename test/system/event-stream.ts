import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import type { BookingNotice, InboxEvents, InboxReceived, StreamQuery } from '@roomlog/contracts';
import { createParser } from 'eventsource-parser';

export interface StreamEvent {
  readonly id?: string;
  readonly type?: string;
  readonly data: BookingNotice;
}

/** A query, whose filters may be wrong. */
export type Wanted = Omit<StreamQuery, 'filter'> & { readonly filter?: object | object[] };

export interface StreamOptions {
  readonly token: string;
  readonly lastEventId?: string;
}

export interface InboxEvent {
  readonly id?: string;
  readonly type: keyof InboxEvents;
  readonly data: Partial<InboxReceived>;
}

/** A subscriber that keeps what it is told, and never reconnects by itself. */
export class EventStream implements Disposable {
  readonly events: StreamEvent[] = [];
  readonly inbox: InboxEvent[] = [];
  /** What a browser would send as Last-Event-ID. */
  lastId: string | undefined;
  /** `finished` if the site ended the stream in good order. */
  readonly ended: Promise<'finished' | 'cut'>;

  private constructor(readonly response: IncomingMessage) {
    const parser = createParser({
      onEvent: ({ id, event: type, data }) => {
        const event = { id, type, data: JSON.parse(data) as unknown };
        if (type?.startsWith('inbox.')) this.inbox.push(event as InboxEvent);
        else this.events.push(event as StreamEvent);
      },
    });
    let unfinished = '';
    response.setEncoding('utf8').on('data', (text: string) => {
      if (response.destroyed) return;
      const frames = (unfinished + text).split('\n\n');
      unfinished = frames.pop() ?? '';
      for (const frame of frames) {
        parser.feed(`${frame}\n\n`);
        // A frame without data moves the id on too, but makes no event.
        this.lastId = /^id: (.*)$/m.exec(frame)?.[1] ?? this.lastId;
      }
    });
    response.on('error', () => {});
    this.ended = new Promise((resolve) => response.on('close', () => resolve(response.complete ? 'finished' : 'cut')));
  }

  /** At a site or a relay. */
  static at(
    origin: string,
    { filter = [], ...rest }: Wanted,
    { token, lastEventId }: StreamOptions,
  ): Promise<EventStream> {
    const query = new URLSearchParams(rest);
    for (const each of [filter].flat()) query.append('filter', JSON.stringify(each));
    return EventStream.open(`${origin}/api/v1/stream?${query.toString()}`, {
      authorization: `Bearer ${token}`,
      ...(lastEventId ? { 'last-event-id': lastEventId } : {}),
    });
  }

  /** Resolves once the headers are here, and rejects unless the status is 200. */
  static async open(url: string, headers: Record<string, string>): Promise<EventStream> {
    const request = get(url, { headers, agent: false }).on('error', () => {});
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    if (response.statusCode === 200) return new EventStream(response);
    throw new Error(`${response.statusCode} ${(await response.setEncoding('utf8').toArray()).join('')}`);
  }

  get bookingIds(): string[] {
    return this.events.map(({ data }) => data.bookingId);
  }

  close(): void {
    this.response.destroy();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
