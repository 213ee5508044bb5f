import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { Touched } from '@roomlog/contracts';
import { t } from 'i18next';
import { useRef, type ReactNode } from 'react';
import { Failure } from '../../shell/states.js';
import { useCarefulSave, type Saved } from '../conflicts/careful-save.js';
import { TouchedBookings } from '../conflicts/TouchedBookings.js';
import { errorsAt, focusOnError } from './objections.js';

/** How a form ends. One that cannot be cancelled is a step of the first run. */
export interface Ending<Item> {
  onDone?: (item: Item) => void;
  onCancel?: () => void;
}

interface Props<Values, Item> extends Ending<Item> {
  form: UseFormReturnType<Values>;
  save: (values: Values) => Promise<Saved<Item>>;
  /** For a change that can touch bookings. */
  preview?: (values: Values) => Promise<Touched>;
  children: ReactNode;
}

export function EntryForm<Values extends object, Item>(props: Props<Values, Item>): ReactNode {
  const { form, save, preview, onDone, onCancel, children } = props;
  const element = useRef<HTMLFormElement>(null);
  const { submit, reset, warning, saved, error, isPending } = useCarefulSave<Values, Item>(form.values, {
    save,
    preview,
    onSaved(item) {
      if (!item.touched?.count) onDone?.(item);
    },
    onError(refusal) {
      form.setErrors(Object.fromEntries(errorsAt(form.values, refusal)));
      focusOnError(element.current);
    },
  });
  if (saved?.touched?.count) return <TouchedBookings touched={saved.touched} onDone={() => onDone?.(saved)} />;
  if (warning) return <TouchedBookings touched={warning} onBack={reset} onSave={submit} busy={isPending} />;
  return (
    <form
      ref={element}
      noValidate
      // A saved form stays on screen for a moment, in which a second click would add a second entry.
      onSubmit={form.onSubmit(
        () => (saved ? undefined : submit()),
        () => focusOnError(element.current),
      )}
    >
      <Stack>
        {children}
        {errorsAt(form.values, error).length === 0 && <Failure error={error} />}
        <Group justify="flex-end" gap="xs" mt="xs">
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              {t('Cancel')}
            </Button>
          )}
          <Button type="submit" loading={isPending || saved !== undefined}>
            {onCancel ? t('Save') : t('Continue')}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export const checkName = (name: string): string | null => (name.trim() ? null : t('Enter a name.'));
