import { MAX_PATTERN_COUNT, MAX_PATTERN_DAYS } from '@roomlog/contracts';
import { t } from 'i18next';
import { asSentence } from '../../admin/register/objections.js';
import { problemIn } from '../../api/problem.js';
import { kindOf, valuesIn, type Condition, type Single, type Span } from '../conditions.js';
import { offsetOf } from '../filter-time.js';
import type { Draft } from './draft.js';

/** By a field of the draft or, such as `filter.2`, by a row of one. */
export type Faults = Partial<Record<string, string>>;

type Rows = 'filter' | 'first' | 'second';

function rowsInUse({ kind }: Draft): Rows[] {
  if (kind === 'vacancy') return [];
  if (kind === 'each') return ['filter'];
  return kind === 'times' ? ['filter', 'first'] : ['filter', 'first', 'second'];
}

function isBlank({ operator, value }: Condition): boolean {
  return operator !== 'overlaps' && valuesIn(value).every((each) => String(each).trim() === '');
}

const isBackwards = ({ start, end }: Span): boolean => offsetOf(start) === offsetOf(end) && end <= start;

function faultOfRow(row: Condition, earlier: Condition[]): string | undefined {
  if (isBlank(row)) return t('Give a value, or remove this condition.');
  if (row.operator === 'overlaps' && isBackwards(row.value as Span)) return t('The end must be after the start.');
  if (earlier.some(({ field, operator }) => field === row.field && operator === row.operator))
    return t('This repeats a condition above. Make one of the two.');
}

/** What cannot be sent, or would only be refused. */
export function faultsOf(draft: Draft): Faults {
  const { kind, topic, count, withinMinutes, channels, webhookUrl } = draft;
  const rows = rowsInUse(draft).flatMap((name) =>
    draft[name].map((row, index) => [`${name}.${index}`, faultOfRow(row, draft[name].slice(0, index))]),
  );
  const inTime = withinMinutes > 0 && withinMinutes <= MAX_PATTERN_DAYS * 24 * 60;
  const others = {
    topic: kind !== 'vacancy' && topic && 'id' in topic && !topic.id && t('Say which.'),
    count:
      kind === 'times' &&
      !(count >= 2 && count <= MAX_PATTERN_COUNT) &&
      t('From 2 to {{most}}', { most: MAX_PATTERN_COUNT }),
    withinMinutes:
      rowsInUse(draft).includes('first') &&
      !inTime &&
      t('Give a time of up to {{days}} days', { days: MAX_PATTERN_DAYS }),
    webhookUrl: channels.includes('webhook') && !webhookUrl.trim() && t('Give the address to send to.'),
  };
  return Object.fromEntries([...rows, ...Object.entries(others)].filter(([, fault]) => fault)) as Faults;
}

const PLACES = ['topic', 'filter', 'pattern', 'vacancy', 'count', 'withinMinutes', 'name', 'channels', 'webhookUrl'];

function placeOf(path: string, draft: Draft): string | undefined {
  const [name = '', field, operator] = path
    .replace(/^pattern\.of\b/, 'first')
    .replace(/^pattern\./, '')
    .split('.');
  const rows = rowsInUse(draft).find((each) => each === name);
  if (!rows || !field) return PLACES.find((each) => each === name);
  const row =
    draft[rows].find((each) => each.field === field && each.operator === operator) ??
    draft[rows].find((each) => each.field === field);
  return row && `${rows}.${draft[rows].indexOf(row)}`;
}

/** Where the form names something that the site does not know. */
function placeOfUnknown(detail: string, draft: Draft): string | undefined {
  const isMeant = (id: Single): boolean => detail.split(/[^\w-]+/).includes(String(id));
  if (draft.topic && 'id' in draft.topic && isMeant(draft.topic.id)) return 'topic';
  return rowsInUse(draft).flatMap((name) =>
    draft[name].flatMap(({ field, value }, index) =>
      kindOf(field) === 'id' && valuesIn(value).some(isMeant) ? [`${name}.${index}`] : [],
    ),
  )[0];
}

/** The site's objections that belong to a field of the form. */
export function refusalsOf(error: unknown, draft: Draft): Faults {
  const { code = '', detail = '', errors } = problemIn(error) ?? {};
  if (code === 'mail-not-set-up' || code === 'no-mail-address') return { channels: detail };
  if (code === 'in-the-past') return { vacancy: t('That time has passed.') };
  const unknown = code.endsWith('-not-found') && (draft.kind === 'vacancy' ? 'vacancy' : placeOfUnknown(detail, draft));
  if (unknown) return { [unknown]: asSentence(detail) };
  const placed = (errors ?? []).map(({ field, message }) => [placeOf(field, draft), asSentence(message)]);
  return Object.fromEntries(placed.filter(([place]) => place)) as Faults;
}

/** As far as it has been filled in. */
export function withoutBlanks(draft: Draft): Draft {
  const { topic, filter, first, second } = draft;
  const filled = (rows: Condition[]): Condition[] => rows.filter((row) => !isBlank(row));
  const said = topic && 'id' in topic && !topic.id ? { ...topic, id: '…' } : topic;
  return { ...draft, topic: said, filter: filled(filter), first: filled(first), second: filled(second) };
}
