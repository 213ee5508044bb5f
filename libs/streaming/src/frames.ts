import { Cursor } from './cursor.js';

/** Keeps proxies from closing a quiet stream, and its id fresh. */
export const HEARTBEAT = 15_000;

/** Far more than any event. It bounds what a server that is not Roomlog can make a reader keep. */
const MAX_FRAME_LENGTH = 4 * 1024 * 1024;

export interface StreamEvent {
  readonly type: string;
  /** JSON, which has no line breaks, so that no text can forge a field. */
  readonly json: string;
}

export interface Frame {
  readonly cursor: Cursor;
  /** Without one, it only moves the reader's id on. */
  readonly event?: StreamEvent;
}

export function frameOf(id: Cursor | string, event?: StreamEvent): string {
  return `id: ${id.toString()}\n${event ? `event: ${event.type}\ndata: ${event.json}\n` : ''}\n`;
}

/** Gives the frames as they arrive, several at a time. General parsers drop those without data, and with them the id. */
export async function* readFrames(body: AsyncIterable<Uint8Array>): AsyncGenerator<Frame[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const bytes of body) {
    const texts = (unfinished + decoder.decode(bytes, { stream: true })).split('\n\n');
    unfinished = texts.pop() ?? '';
    if (unfinished.length > MAX_FRAME_LENGTH) throw new Error('a frame of the stream has no end');
    if (texts.length > 0) yield texts.map(parseFrame);
  }
}

function parseFrame(text: string): Frame {
  const lines = text.split('\n');
  const field = (name: string): string | undefined => lines.find((line) => line.startsWith(name))?.slice(name.length);
  const [cursor, type, json] = [Cursor.parse(field('id: ') ?? ''), field('event: '), field('data: ')];
  if (!cursor) throw new Error('a frame of the stream has no id');
  return type && json ? { cursor, event: { type, json } } : { cursor };
}
