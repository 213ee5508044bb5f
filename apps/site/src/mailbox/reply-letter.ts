import { wholeIdOf } from '@roomlog/domain';
import type { Alternative, Period } from '@roomlog/contracts';
import type { Fact, Letter } from '../mail/letter.js';
import { spokenPeriod } from '../mail/spoken-time.js';
import { formatPeriod } from '../time/hotel-time.js';
import type { Refused, Verdict } from './verdicts.js';

/** Who answers. */
export interface Voice {
  readonly hotel: string;
  readonly room: string;
  readonly zone: string;
  /** A room's name and address. */
  readonly nameOf: (roomId: string) => string;
}

const MOST_LISTED = 50;

const WORDS = {
  ACCEPTED: { word: 'Accepted', tone: 'good', news: 'is booked for you' },
  TENTATIVE: { word: 'Tentative', tone: 'notice', news: 'is not yours yet: your request is waiting for approval' },
  DECLINED: { word: 'Declined', tone: 'ended', news: 'is not booked' },
} as const;

export function plainLetter(hotel: string, subject: string, paragraphs: readonly string[]): Letter {
  const smallPrint = 'This is an automatic answer to your invitation.';
  return { hotel, subject, heading: subject, tone: 'notice', paragraphs, facts: [], smallPrint };
}

export const when = (period: Period, zone: string): string => spokenPeriod(formatPeriod(period, zone));

function offered({ kind, roomId, ...period }: Alternative, { nameOf }: Voice): string {
  return kind === 'other-room' ? nameOf(roomId) : `this room on ${spokenPeriod(period)}`;
}

function refusalFacts({ start, end, why, alternatives = [] }: Refused, voice: Voice): Fact[] {
  const date = start === undefined || end === undefined ? '' : `${when({ start, end }, voice.zone)}\n`;
  const instead = alternatives.map((each) => offered(each, voice)).join('\n');
  return [{ label: 'Not booked', value: date + why }, ...(instead ? [{ label: 'Free instead', value: instead }] : [])];
}

function bookingFacts({ booked }: Verdict, { zone, nameOf }: Voice): Fact[] {
  const [first, last] = [booked[0], booked.at(-1)];
  if (!first || !last) return [];
  const numbers = [...new Set(booked.map(({ id }) => (booked.length > 1 ? wholeIdOf(id) : id)))];
  const dates = `${booked.length} dates, from ${when(first, zone)}\nto ${when(last, zone)}`;
  return [
    { label: 'Room', value: [...new Set(booked.map(({ roomId }) => nameOf(roomId)))].join('\n') },
    { label: 'When', value: booked.length > 1 ? dates : when(first, zone) },
    { label: 'Number', value: numbers.slice(0, MOST_LISTED).join(', ') },
  ];
}

function newsOf({ said, answer, booked, refused }: Verdict, { room }: Voice): string[] {
  const { news } = WORDS[answer];
  const but = `, except on ${refused.length === 1 ? 'one date' : `${refused.length} dates`}`;
  const paragraphs = [`${room} ${news}${booked.length > 0 && answer !== 'DECLINED' && refused.length > 0 ? but : ''}.`];
  if (said.statement.endless && booked.length > 0)
    paragraphs.push(
      'Your series has no end, and is booked only up to the last date below. To book further, send an update.',
    );
  return paragraphs;
}

/** @param more paragraphs */
export function letterOf(verdict: Verdict, voice: Voice, more: readonly string[]): Letter {
  const { word, tone } = WORDS[verdict.answer];
  const refusals = verdict.refused.slice(0, MOST_LISTED).flatMap((each) => refusalFacts(each, voice));
  const letter = plainLetter(voice.hotel, `${word}: ${verdict.said.title}`, [...newsOf(verdict, voice), ...more]);
  const smallPrint = `${letter.smallPrint} Times are the hotel's.`;
  return { ...letter, heading: word, tone, facts: [...bookingFacts(verdict, voice), ...refusals], smallPrint };
}
