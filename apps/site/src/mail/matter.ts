import type { Letter, Link } from './letter.js';

export interface Places {
  readonly hotels: ReadonlyMap<string, { readonly name: string; readonly timeZone: string }>;
  readonly rooms: ReadonlyMap<string, { readonly name: string; readonly capacity: number }>;
}

/** The part of a letter that differs by what it is about. Its link is a path in the app. */
export interface Matter extends Pick<Letter, 'heading' | 'tone' | 'facts' | 'thread' | 'code'> {
  readonly topic: string;
  readonly news: readonly (string | undefined)[];
  readonly page: Link;
  /** What it is sent because of, unless that is their booking. */
  readonly cause?: string;
}
