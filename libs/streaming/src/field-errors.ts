import type { ProblemView } from '@roomlog/contracts';
import type { z } from 'zod';

type Issue = z.core.$ZodIssue;
export type FieldError = NonNullable<ProblemView['errors']>[number];

const LISTED_ERRORS = 20;
/** A message can quote what was sent, such as every unknown key. */
const MESSAGE_LENGTH = 1000;
const UNEXPLAINED = 'Invalid input';

/** Names each wrong field and the cause, also within a union, of which zod says only that no branch fits. */
export function fieldErrorsOf(issues: readonly Issue[]): FieldError[] {
  const errors = issues.slice(0, LISTED_ERRORS).flatMap((issue) => explain(issue, []));
  return errors.slice(0, LISTED_ERRORS).map(({ field, message }) => ({ field, message: shortened(message) }));
}

const shortened = (text: string): string => (text.length > MESSAGE_LENGTH ? `${text.slice(0, MESSAGE_LENGTH)}…` : text);

function explain(issue: Issue, within: readonly PropertyKey[]): FieldError[] {
  const path = [...within, ...issue.path];
  const field = path.map(String).join('.');
  if (issue.code !== 'invalid_union' || issue.message !== UNEXPLAINED || issue.errors.length === 0) {
    return [{ field, message: issue.message }];
  }
  const [meant = []] = issue.errors.toSorted((a, b) => likeness(b) - likeness(a));
  if (likeness(meant) > 0) return meant.flatMap((each) => explain(each, path));
  const expected = issue.errors.flat().flatMap((each) => (each.code === 'invalid_type' ? each.expected : []));
  return [{ field, message: `${UNEXPLAINED}: expected ${[...new Set(expected)].join(' or ')}` }];
}

/** How far the value got in a branch: not even its type is right, it is none of the choices, or only a detail is wrong. */
function likeness(branch: readonly Issue[]): number {
  const fails = (code: Issue['code']): boolean => branch.some((each) => each.code === code && each.path.length === 0);
  if (fails('invalid_type')) return 0;
  return fails('invalid_value') ? 1 : 2;
}
