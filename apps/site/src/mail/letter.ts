/** Whether the news is good, asks for attention, or is of an end. */
export type Tone = 'good' | 'notice' | 'ended';

export interface Fact {
  readonly label: string;
  readonly value: string;
  /** What it has just been changed from. */
  readonly was?: string;
}

export interface Link {
  readonly label: string;
  readonly url: string;
}

/** What a mail says, before it is set as plain text and as HTML. Every string is text. */
export interface Letter {
  readonly hotel: string;
  readonly subject: string;
  readonly heading: string;
  readonly tone: Tone;
  readonly paragraphs: readonly string[];
  readonly facts: readonly Fact[];
  /** What to show as a QR code. */
  readonly code?: string;
  readonly action?: Link;
  readonly smallPrint: string;
  /** None in a letter that is sent only once. */
  readonly unsubscribe?: Link;
  /** The same in all letters about one booking, series or event. */
  readonly thread?: string;
}
