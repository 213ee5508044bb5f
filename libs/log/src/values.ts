import { ERASURE_MARKER, LOSS_NOTE, VALUE_FORMAT, type Personal } from '@roomlog/contracts';

export const MARKER = Buffer.from(ERASURE_MARKER);
export const LOST = Buffer.from(LOSS_NOTE);

/** One byte already tells it from a value, which saves most comparisons. Spaces may follow it. */
export const isMarker = (value: Buffer): boolean =>
  value.length >= MARKER.length && value[8] === MARKER[8] && MARKER.compare(value, 0, MARKER.length) === 0;

/** Not a number for what no aggregator wrote. */
export function formatOfValue(value: Buffer): number {
  return Number(/^\{"v":(\d+),/.exec(value.toString('latin1', 0, 12))?.[1]);
}

const isText = (field: unknown): boolean => typeof field === 'string';
const isRecord = (field: unknown): field is Record<string, unknown> =>
  typeof field === 'object' && field !== null && !Array.isArray(field);
const isTexts = (field: unknown): boolean => isRecord(field) && Object.values(field).every(isText);

/** The schema would not do: its limits may change, while stored values stay. */
const SHAPES: Record<keyof Personal, (field: unknown) => boolean> = {
  title: isText,
  customer: (field) => field === null || isTexts(field),
  titles: (field) => Array.isArray(field) && field.every(isText),
  note: isText,
  catering: isText,
  reason: isText,
  visitor: isTexts,
  username: isText,
  name: isText,
  email: isText,
  subscription: isRecord,
  passwordHash: isText,
  tokenKey: isText,
  usernameKey: isText,
  photo: isText,
};

/** Nothing for a marker, or for what is not a value in today's format. */
export function readValue(value: Buffer): Personal | undefined {
  if (formatOfValue(value) !== VALUE_FORMAT) return undefined;
  try {
    const { personal } = JSON.parse(value.toString()) as { personal?: unknown };
    if (!isRecord(personal)) return undefined;
    for (const name in personal)
      if (Object.hasOwn(SHAPES, name) && !SHAPES[name as keyof Personal](personal[name])) return undefined;
    return personal;
  } catch {
    return undefined;
  }
}

/** Whether it is a marker or a value. Of the records under one key, no others count. */
export const isReadable = (value: Buffer): boolean => isMarker(value) || readValue(value) !== undefined;
