import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import { useRef, type ReactNode } from 'react';
import { problemIn } from '../../api/problem.js';
import { Failure } from '../../shell/states.js';
import { useChange } from '../../api/queries.js';

/** How a form ends. One that cannot be cancelled is a step of the first run. */
export interface Ending<Item> {
  onDone?: (item: Item) => void;
  onCancel?: () => void;
}

interface Props<Values, Item> extends Ending<Item> {
  form: UseFormReturnType<Values>;
  save: (values: Values) => Promise<Item>;
  children: ReactNode;
}

/** The site's objections that belong to one of these fields. */
function errorsAt(fields: object, error: unknown): [field: string, message: string][] {
  const problem = problemIn(error);
  if (problem?.code === 'already-exists') return [['id', t('This ID is taken, or was before. Choose another.')]];
  if (problem?.code === 'username-taken') return [['username', t('Another user has this username.')]];
  return (problem?.errors ?? []).flatMap(({ field, message }) => {
    const [name = ''] = field.split('.');
    return name in fields ? [[name, message.charAt(0).toUpperCase() + message.slice(1)]] : [];
  });
}

export function EntryForm<Values extends object, Item>({
  form,
  save,
  onDone,
  onCancel,
  children,
}: Props<Values, Item>): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const { mutate, error, isPending, isSuccess } = useChange(save);
  // A saved form stays on screen for a moment, in which a second click would add a second entry.
  const busy = isPending || isSuccess;
  const focusOnError = (): void =>
    void requestAnimationFrame(() => element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
  function submit(values: Values): void {
    if (busy) return;
    mutate(values, {
      onSuccess: onDone,
      onError(refusal) {
        form.setErrors(Object.fromEntries(errorsAt(values, refusal)));
        focusOnError();
      },
    });
  }
  return (
    <form ref={element} noValidate onSubmit={form.onSubmit(submit, focusOnError)}>
      <Stack>
        {children}
        {errorsAt(form.values, error).length === 0 && <Failure error={error} />}
        <Group justify="flex-end" gap="xs" mt="xs">
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              {t('Cancel')}
            </Button>
          )}
          <Button type="submit" loading={busy}>
            {onCancel ? t('Save') : t('Continue')}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export const checkName = (name: string): string | null => (name.trim() ? null : t('Enter a name.'));
