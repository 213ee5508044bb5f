import { t } from 'i18next';
import { problemIn } from '../../api/problem.js';

/** The field of a form that a path into its values belongs to. A list is one field. */
function fieldAt(values: unknown, [name, ...deeper]: string[]): string[] {
  if (name === undefined || typeof values !== 'object' || !values || Array.isArray(values)) return [];
  return name in values ? [name, ...fieldAt(Reflect.get(values, name), deeper)] : [];
}

export const asSentence = (message: string): string => message.charAt(0).toUpperCase() + message.slice(1);

/** The site's objections that belong to one of a form's fields. */
export function errorsAt(values: object, error: unknown): [field: string, message: string][] {
  const problem = problemIn(error);
  if (problem?.code === 'already-exists') return [['id', t('This ID is taken, or was before. Choose another.')]];
  if (problem?.code === 'username-taken') return [['username', t('Another user has this username.')]];
  return (problem?.errors ?? []).flatMap(({ field, message }) => {
    const path = fieldAt(values, field.split('.')).join('.');
    return path ? [[path, asSentence(message)]] : [];
  });
}

export function focusOnError(form: HTMLFormElement | null): void {
  requestAnimationFrame(() => form?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
}
