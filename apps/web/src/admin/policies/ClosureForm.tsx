import { Button, Checkbox, Group, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Closure } from '@roomlog/contracts';
import { t } from 'i18next';
import { useRef, type ReactNode } from 'react';
import { isDay } from '../../time/wall-clock.js';
import { checkName } from '../register/EntryForm.js';
import { focusOnError } from '../register/objections.js';
import { closureOf, daysOf, type ClosedDays } from './closed-days.js';

interface Props {
  closure: Closure | undefined;
  onDone: (closure: Closure) => void;
  onCancel: () => void;
}

const BLANK: ClosedDays = { name: '', firstDay: '', lastDay: '', from: '', until: '', yearly: false };

const filled = (days: ClosedDays): ClosedDays => ({ ...days, lastDay: days.lastDay || days.firstDay });

function faultsIn(typed: ClosedDays): Partial<Record<keyof ClosedDays, string | null>> {
  const days = filled(typed);
  const name = checkName(days.name);
  if (!isDay(days.firstDay)) return { name, firstDay: t('Enter a date.') };
  if (!isDay(days.lastDay)) return { name, lastDay: t('Enter a date.') };
  if (days.lastDay < days.firstDay) return { name, lastDay: t('This is before the first day.') };
  const { start, end } = closureOf(days);
  return { name, until: end > start ? null : t('Must be after the start') };
}

export function ClosureForm({ closure, onDone, onCancel }: Props): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const form = useForm({ initialValues: closure ? daysOf(closure) : BLANK, validate: faultsIn });
  const submit = form.onSubmit(
    (days) => onDone(closureOf(filled(days))),
    () => focusOnError(element.current),
  );
  return (
    <form
      ref={element}
      noValidate
      onSubmit={(event) => {
        // React would pass it on through the dialog, to the form of the policy.
        event.stopPropagation();
        submit(event);
      }}
    >
      <Stack>
        <TextInput
          label={t('Name')}
          description={t('Everyone sees it, and it is kept for ever, so do not name a person.')}
          placeholder={t('Christmas, or Renovation')}
          maxLength={60}
          data-autofocus
          {...form.getInputProps('name')}
        />
        <SimpleGrid cols={2}>
          <TextInput
            type="date"
            label={t('First day')}
            description={t('The closure begins')}
            max="2999-01-01"
            {...form.getInputProps('firstDay')}
          />
          <TextInput
            type="time"
            label={t('From')}
            description={t('Empty for the whole day')}
            {...form.getInputProps('from')}
          />
          <TextInput
            type="date"
            label={t('Last day')}
            description={t('Empty for a single day')}
            max="2999-01-01"
            {...form.getInputProps('lastDay')}
          />
          <TextInput
            type="time"
            label={t('Until')}
            description={t('Empty for the whole day')}
            {...form.getInputProps('until')}
          />
        </SimpleGrid>
        <Checkbox label={t('Every year on these dates')} {...form.getInputProps('yearly', { type: 'checkbox' })} />
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onCancel}>
            {t('Cancel')}
          </Button>
          <Button type="submit">{closure ? t('Change') : t('Add')}</Button>
        </Group>
      </Stack>
    </form>
  );
}
